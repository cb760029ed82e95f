name: pod-joins-failed-application
description: A pod comes for an application that has just been rejected. It is neither scheduled nor failed.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: a}
      - {name: b}
nodes:
- {name: node, count: 1, cpu: 2, memory: 64Gi}
steps:
- at: 0s
  submit: {name: first, app: job, queue: root.missing, cpu: 1}
- at: 4s
  submit: {name: late, app: job, queue: root.missing, cpu: 1}
faults:
- {point: pod.watch, pods: first-*, effect: delay, delay: 5s, from: 800ms, times: 1}
settle: 10s
expect:
- {rule: pod-lost, because: fail-late-pods}
