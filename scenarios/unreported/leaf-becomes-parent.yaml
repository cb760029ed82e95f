name: leaf-becomes-parent
description: A reload gives a child to a leaf that has a waiting pod. Room comes, and the pod is never looked at again.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: a}
nodes:
- {name: node, count: 1, cpu: 1, memory: 64Gi}
steps:
- at: 0s
  submit: {name: job, queue: root.a, count: 2, cpu: 1}
- at: 6s
  reload:
    queues:
      partitions:
      - name: default
        queues:
        - name: root
          submitacl: '*'
          properties: {preemption.delay: 1s}
          queues:
          - {name: a, queues: [{name: child}]}
- at: 8s
  addNodes: {name: spare, cpu: 1, memory: 64Gi}
settle: 10s
expect:
- {rule: fitting-ask-waits, because: serve-retyped-queue}
