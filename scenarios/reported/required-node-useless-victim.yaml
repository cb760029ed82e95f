name: required-node-useless-victim
description: A DaemonSet pod needs the GPU that an older pod holds. A newer pod that has no GPU dies too.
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
- {name: node, count: 2, cpu: 4, memory: 64Gi, resources: {example.com/gpu: 1}}
steps:
- at: 0s
  submit: {name: gpu, queue: root.b, cpu: 1, resources: {example.com/gpu: 1}, node: node-0}
- at: 2s
  submit: {name: plain, queue: root.b, cpu: 1, node: node-0}
- at: 7s
  submit: {name: daemon, queue: root.a, daemon: true, node: node-0, priority: 1000, cpu: 1, resources: {example.com/gpu: 1}}
settle: 10s
require: [preemption]
expect:
- {rule: needless-victim, because: YUNIKORN-3502}
