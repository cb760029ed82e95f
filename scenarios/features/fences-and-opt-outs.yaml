name: fences-and-opt-outs
description: A fence keeps an ask in, a disabled queue gives no victim, and a pod that opted out is spared.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - name: p
        properties: {preemption.policy: fence}
        queues:
        - {name: a, resources: {guaranteed: {vcore: 4}}}
        - {name: b}
        - {name: safe, properties: {preemption.policy: disabled}}
      - {name: outside}
nodes:
- {name: node, count: 1, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: shy, app: b, queue: root.p.b, cpu: 1, preemptible: false}
- at: 0s
  submit: {name: b, queue: root.p.b, cpu: 1}
- at: 2s
  submit: {name: safe, queue: root.p.safe, cpu: 1}
- at: 2s
  submit: {name: outside, queue: root.outside, cpu: 1}
- at: 7s
  submit: {name: a, queue: root.p.a, cpu: 1}
settle: 10s
require: [preemption]
