name: restart-fails-running-gang
description: >-
  After a restart a Hard gang that runs is reserved anew, times out at once, and has its running pods failed.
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
- {name: node, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: job, queue: root.spark, count: 3, cpu: 1, gang: {minMember: 3, timeout: 15s, style: Hard}}
- at: 25s
  restart: {down: 2s}
settle: 10s
require: [gang-started]
expect:
- {rule: running-pod-failed, because: keep-started-gang}
- {rule: started-gang-held, because: keep-started-gang}
