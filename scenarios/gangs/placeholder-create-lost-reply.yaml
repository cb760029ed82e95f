name: placeholder-create-lost-reply
description: >-
  A placeholder is created, and the reply is lost. The gang falls back, and that placeholder stays for good.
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
  submit: {name: job, queue: root.spark, count: 2, cpu: 1, gang: {minMember: 2, timeout: 60s, style: Soft}}
faults:
- {point: pod.create, effect: lost-reply, times: 1}
- {point: pod.watch, pods: tg-*, effect: delay, delay: 2s, times: 1}
settle: 10s
expect:
- {rule: placeholder-left-over, because: delete-late-placeholders}
