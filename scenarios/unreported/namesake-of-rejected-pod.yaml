name: namesake-of-rejected-pod
description: >-
  A rejected pod is replaced under its name while the shim's watch is down. The shim fails the new pod in the old one's place.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: low}
nodes:
- {name: node, cpu: 1}
steps:
- at: 0s
  submit: {name: job, queue: root.missing, cpu: 2, recreate: true}
- at: 0s
  resize: {pods: job-*, cpu: 1}
- at: 4700ms
  delete: {pods: job-*}
faults:
- {point: pod.watch, times: 1, from: 1s}
settle: 20s
expect:
- {rule: event-not-sent, because: fail-pod-by-uid, sometimes: true}
