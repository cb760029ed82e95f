name: expired-placeholders
description: >-
  A gang with a timeout of 5 s comes while the scheduler is down for 10 s. Placeholders are created already expired.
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
- at: 1s
  restart: {down: 10s}
- at: 2s
  submit: {name: job, queue: root.spark, count: 2, cpu: 1, gang: {minMember: 2, timeout: 5s, style: Soft}}
settle: 25s
expect:
- {rule: placeholder-after-timeout, because: YUNIKORN-3332}
- {rule: member-waits-beside-placeholder, because: YUNIKORN-3332, sometimes: true}
