name: placeholder-create-failure
description: A Hard gang's first placeholder cannot be created. It runs as plain pods, and starts in part.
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
  submit: {name: job, queue: root.spark, count: 3, cpu: 2, gang: {minMember: 3, timeout: 10s, style: Hard}}
faults:
- {point: pod.create, times: 1}
settle: 20s
expect:
- {rule: gang-started-partly, because: retry-hard-placeholder-create}
