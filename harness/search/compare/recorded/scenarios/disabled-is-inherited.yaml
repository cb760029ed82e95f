description: A child inherits preemption.policy disabled, in any letter case, unless it sets its own policy.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - name: spared
        properties: {preemption.policy: Disabled}
        queues: [{name: child}, {name: open, properties: {preemption.policy: default}}]
      - {name: a, resources: {guaranteed: {vcore: 1}}}
      - {name: b, resources: {guaranteed: {vcore: 1}}}
nodes:
- {name: exempt, cpu: 1, memory: 1Gi, labels: {case: exempt}}
- {name: override, cpu: 1, memory: 1Gi, labels: {case: override}}
steps:
- {at: 0s, submit: {name: exempt-old, queue: root.spared.child, cpu: 1, selector: {case: exempt}}}
- {at: 0s, submit: {name: override-old, queue: root.spared.open, cpu: 1, selector: {case: override}}}
- {at: 6s, submit: {name: exempt-new, queue: root.a, cpu: 1, selector: {case: exempt}}}
- {at: 6s, submit: {name: override-new, queue: root.b, cpu: 1, selector: {case: override}}}
