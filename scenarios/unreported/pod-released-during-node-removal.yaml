name: pod-released-during-node-removal
description: >-
  A placeholder is deleted and then its node, while a slow bind holds up the shim. The core hears of both at once. It is a race.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      queues:
      - {name: a}
nodes:
- {name: node, cpu: 1}
steps:
- at: 0s
  submit: {name: job, queue: root.a, cpu: 1, gang: {minMember: 2, timeout: 5s, style: Hard}}
- at: 7s
  removeNode: {node: node-0}
- after: {event: pod.bind, delay: 500ms}
  delete: {pods: '*'}
faults:
- {point: pod.bind, effect: delay, delay: 5s, times: 1}
settle: 20s
expect:
- {rule: total-mismatch, because: release-without-node, sometimes: true}
