name: victim-below-guarantee
description: Evicting any victim would take its queue below its guarantee, and one is evicted all the same.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: a, resources: {guaranteed: {vcore: 2}}}
      - {name: b, resources: {guaranteed: {vcore: 3}}}
nodes:
- {name: node, count: 1, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: b, queue: root.b, count: 2, cpu: 2}
- at: 6s
  submit: {name: a, queue: root.a, cpu: 2}
settle: 10s
expect:
- {rule: victim-below-guarantee, because: YUNIKORN-3492}
