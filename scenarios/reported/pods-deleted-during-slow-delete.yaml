name: pods-deleted-during-slow-delete
description: >-
  Pods are deleted before the shim has sent their asks, while it waits on a delete. Its two main goroutines then lock each other out.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: a, resources: {guaranteed: {vcore: 1}}}
      - {name: b, resources: {guaranteed: {vcore: 1}}, maxapplications: 1}
nodes:
- {name: node, count: 2, cpu: 1}
steps:
- at: 0s
  submit: {name: fill, queue: root.a, cpu: 1, gang: {minMember: 4, style: Soft}}
- at: 7s
  submit: {name: job, queue: root.b, cpu: 1}
- at: 10s
  submit: {name: wave, queue: root.b, cpu: 1}
- after: {event: pod.delete, delay: 1s}
  delete: {pods: '*'}
faults:
- {point: pod.delete, effect: delay, delay: 5s, times: 1}
- {point: pod.watch, pods: wave-*, times: 1}
settle: 20s
expect:
- {rule: scheduler-hung, because: YUNIKORN-3421, sometimes: true}
