name: resize-before-submit
description: A pod is resized before the shim has submitted its application. The core rejects the ask, and the pod is never scheduled.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: low}
      - {name: high, resources: {guaranteed: {vcore: 4}}}
nodes:
- {name: node, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: web, queue: root.low, cpu: 1}
- at: 0s
  resize: {pods: web-0, cpu: 2}
expect:
- {rule: pod-lost, because: resize-after-submit}
