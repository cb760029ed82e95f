description: A parent's priority.offset raises its askers once. A child does not inherit it.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - name: up
        properties: {priority.offset: '10'}
        queues: [{name: a, resources: {guaranteed: {vcore: 1}}}, {name: b, resources: {guaranteed: {vcore: 1}}}]
      - {name: low}
      - {name: other}
nodes:
- {name: raised, cpu: 1, memory: 1Gi, labels: {case: raised}}
- {name: once, cpu: 1, memory: 1Gi, labels: {case: once}}
steps:
- {at: 0s, submit: {name: raised-old, queue: root.low, cpu: 1, selector: {case: raised}, priority: 15}}
- {at: 0s, submit: {name: once-old, queue: root.other, cpu: 1, selector: {case: once}, priority: 25}}
- {at: 6s, submit: {name: raised-new, queue: root.up.a, cpu: 1, selector: {case: raised}, priority: 10}}
- {at: 6s, submit: {name: once-new, queue: root.up.b, cpu: 1, selector: {case: once}, priority: 10}}
