name: hopeless-reservation
description: >-
  A pod as large as a node reserves one on which a DaemonSet pod runs. It can never fit, and no other pod gets that node.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      queues:
      - {name: batch}
nodes:
- {name: node, cpu: 4, memory: 64Gi}
- {name: tiny, cpu: 2, memory: 64Gi, taints: [tiny]}
steps:
- at: 0s
  submit: {name: agent, queue: root.batch, daemon: true, node: node-0, cpu: 100m}
- at: 4s
  submit: {name: big, queue: root.batch, cpu: 4}
- at: 9s
  submit: {name: small, queue: root.batch, cpu: 1}
settle: 10s
expect:
- {rule: reservation-blocks-node, because: drop-hopeless-reservations}
