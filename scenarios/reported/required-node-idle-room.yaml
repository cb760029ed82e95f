name: required-node-idle-room
description: A DaemonSet pod needs one victim and the node's idle room. Two pods die.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: a}
      - {name: b}
nodes:
- {name: node, count: 2, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: b, queue: root.b, count: 3, cpu: 1, node: node-0}
- at: 6s
  submit: {name: daemon, queue: root.a, daemon: true, node: node-0, priority: 1000, cpu: 2}
settle: 10s
require: [preemption]
expect:
- {rule: needless-victim, because: YUNIKORN-3501}
