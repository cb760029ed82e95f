name: deleted-property-stays
description: >-
  A reload deletes `preemption.policy: disabled`. The queue keeps it, and stays exempt.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: a, resources: {guaranteed: {vcore: 2}}}
      - {name: b, properties: {preemption.policy: disabled}}
nodes:
- {name: node, count: 1, cpu: 2, memory: 64Gi}
steps:
- at: 0s
  submit: {name: b, queue: root.b, count: 2, cpu: 1}
- at: 4s
  reload:
    queues:
      partitions:
      - name: default
        queues:
        - name: root
          submitacl: '*'
          properties: {preemption.delay: 1s}
          queues:
          - {name: a, resources: {guaranteed: {vcore: 2}}}
          - {name: b}
- at: 6s
  submit: {name: a, queue: root.a, cpu: 1}
settle: 10s
expect:
- {rule: ask-starved, because: reload-resets-properties}
