name: victim-larger-than-guarantee
description: >-
  The only victims are larger than the asker's guarantee, so none is taken, although the ask itself is within it.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: a, resources: {guaranteed: {vcore: 1}}}
      - {name: b}
nodes:
- {name: node, count: 1, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: b, queue: root.b, count: 2, cpu: 2}
- at: 6s
  submit: {name: a, queue: root.a, cpu: 1}
settle: 10s
expect:
- {rule: ask-starved, because: search-all-victim-sets}
