name: pod-joins-completing-application
description: A pod comes just as its idle application completes. The shim drops it with the application.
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
  submit: {name: other, foreign: true, node: node-0, cpu: 2}
- at: 1s
  submit: {name: job, queue: root.a, count: 1, cpu: 1, gang: {minMember: 1, timeout: 10m, style: Soft}}
- at: 7s
  delete: {pods: tg-*}
- at: 9s
  delete: {pods: other-*}
settle: 10s
expect:
- {rule: pod-lost, because: keep-tasks-of-completed-app}
