description: A leaf inherits preemption.delay or sets its own, and a bad value means 30s. The askers leave after 12s.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: low}
      - {name: a, resources: {guaranteed: {vcore: 1}}}
      - {name: b, properties: {preemption.delay: 25s}, resources: {guaranteed: {vcore: 1}}}
      - {name: c, properties: {preemption.delay: soon}, resources: {guaranteed: {vcore: 1}}}
nodes:
- {name: inherited, cpu: 1, memory: 1Gi, labels: {case: inherited}}
- {name: own, cpu: 1, memory: 1Gi, labels: {case: own}}
- {name: invalid, cpu: 1, memory: 1Gi, labels: {case: invalid}}
steps:
- {at: 0s, submit: {name: inherited-old, queue: root.low, cpu: 1, selector: {case: inherited}}}
- {at: 0s, submit: {name: own-old, queue: root.low, cpu: 1, selector: {case: own}}}
- {at: 0s, submit: {name: invalid-old, queue: root.low, cpu: 1, selector: {case: invalid}}}
- {at: 6s, submit: {name: inherited-new, queue: root.a, cpu: 1, selector: {case: inherited}}}
- {at: 6s, submit: {name: own-new, queue: root.b, cpu: 1, selector: {case: own}}}
- {at: 6s, submit: {name: invalid-new, queue: root.c, cpu: 1, selector: {case: invalid}}}
- {at: 18s, delete: {pods: '*-new-*'}}
