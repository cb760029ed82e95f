name: placeholder-deleted-unplaced
description: Placeholders are deleted while they wait. The gang waits for them for good, although room comes.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: spark}
nodes:
- {name: node, count: 1, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: other, foreign: true, node: node-0, cpu: 4}
- at: 1s
  submit: {name: job, queue: root.spark, count: 2, cpu: 2, gang: {minMember: 2, timeout: 10m, style: Soft}}
- at: 7s
  delete: {pods: tg-*}
- at: 9s
  delete: {pods: other-*}
settle: 10s
expect:
- {rule: pod-lost, because: replace-lost-placeholder}
