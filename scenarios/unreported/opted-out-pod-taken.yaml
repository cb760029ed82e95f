name: opted-out-pod-taken
description: An opted-out pod is evicted from one node, although a plain pod on the other would have made room.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: prod, resources: {guaranteed: {vcore: 1}}}
      - {name: batch}
nodes:
- {name: small, cpu: 1, memory: 64Gi}
- {name: large, cpu: 2, memory: 64Gi}
steps:
- at: 0s
  submit: {name: notebook, app: lab, queue: root.batch, cpu: 1, node: small-0, preemptible: false}
- at: 4s
  submit: {name: worker, app: lab, queue: root.batch, cpu: 2}
- at: 8s
  submit: {name: web, queue: root.prod, cpu: 1}
settle: 10s
require: [preemption]
expect:
- {rule: protected-victim-first, because: protected-victims-last}
