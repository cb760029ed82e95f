name: hard-gang-times-out-in-outage
description: >-
  A Hard gang times out while the API server is away. The one call that would fail its pod is lost.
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
- {name: node, cpu: 1}
steps:
- at: 0s
  submit: {name: gang, queue: root.spark, cpu: 1, gang: {minMember: 2, timeout: 5s, style: Hard}}
- at: 5s
  outage: {down: 5s}
expect:
- {rule: pod-lost, because: retry-failing-a-pod, sometimes: true}
