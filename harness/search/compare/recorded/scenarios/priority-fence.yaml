description: A priority fence hides an asker's priority from queues outside it. A child does not inherit it.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - name: fenced
        properties: {priority.policy: fence}
        queues: [{name: low}, {name: a, resources: {guaranteed: {vcore: 1}}}, {name: b, resources: {guaranteed: {vcore: 1}}}]
      - {name: low}
nodes:
- {name: hidden, cpu: 1, memory: 1Gi, labels: {case: hidden}}
- {name: sibling, cpu: 1, memory: 1Gi, labels: {case: sibling}}
steps:
- {at: 0s, submit: {name: hidden-old, queue: root.low, cpu: 1, selector: {case: hidden}, priority: 5}}
- {at: 0s, submit: {name: sibling-old, queue: root.fenced.low, cpu: 1, selector: {case: sibling}, priority: 5}}
- {at: 6s, submit: {name: hidden-new, queue: root.fenced.a, cpu: 1, selector: {case: hidden}, priority: 10}}
- {at: 6s, submit: {name: sibling-new, queue: root.fenced.b, cpu: 1, selector: {case: sibling}, priority: 10}}
# The fence of the shared parent also lowers the second asker, which is a defect.
expect:
- {rule: ask-starved, because: ignore-shared-offset}
