name: share-of-siblings-max
description: >-
  Three queues wait, and one has a max. The sort measures a queue against a sibling's max, and serves one with more first.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      queues:
      - {name: a, resources: {max: {vcore: 4}}}
      - {name: b}
      - {name: c}
      - {name: fill}
nodes:
- {name: node, cpu: 16, memory: 64Gi}
steps:
- at: 0s
  submit: {name: a, queue: root.a, cpu: 3}
- at: 0s
  submit: {name: b, queue: root.b, cpu: 2}
- at: 0s
  submit: {name: c, queue: root.c, cpu: 6}
- at: 0s
  submit: {name: fill, queue: root.fill, cpu: 5}
- at: 5s
  submit: {name: a2, queue: root.a, count: 10, cpu: 100m}
- at: 5s
  submit: {name: b2, queue: root.b, count: 10, cpu: 100m}
- at: 5s
  submit: {name: c2, queue: root.c, count: 10, cpu: 100m}
- at: 10s
  delete: {pods: fill-0}
settle: 10s
expect:
- {rule: fair-share-passed-over, because: share-of-own-max}
