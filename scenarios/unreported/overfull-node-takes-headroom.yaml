name: overfull-node-takes-headroom
description: A node shrinks to less than its pods use. What it is short of is taken from the free room of the other nodes.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      queues:
      - {name: web}
nodes:
- {name: node, count: 2, cpu: 2}
steps:
- at: 0s
  submit: {name: old, queue: root.web, cpu: 2, node: node-0}
- at: 5s
  editNode: {node: node-0, cpu: 1}
- at: 6s
  submit: {name: new, queue: root.web, cpu: 2}
expect:
- {rule: fitting-ask-waits, because: overfull-node-spares-root}
