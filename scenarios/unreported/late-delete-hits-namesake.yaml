name: late-delete-hits-namesake
description: >-
  A victim's delete is held while the pod is deleted and created again. The new pod is deleted in its place.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: a, resources: {guaranteed: {vcore: 1}}}
      - {name: b}
nodes:
- {name: node, count: 1, cpu: 1, memory: 64Gi}
steps:
- at: 0s
  submit: {name: b, queue: root.b, count: 1, cpu: 1, recreate: true}
- at: 6s
  submit: {name: a, queue: root.a, cpu: 1}
- after: {event: pod.delete}
  delete: {pods: b-*}
faults:
- {point: pod.delete, effect: delay, delay: 3s, times: 1}
settle: 15s
expect:
- {rule: pod-ended-without-cause, because: delete-by-uid}
