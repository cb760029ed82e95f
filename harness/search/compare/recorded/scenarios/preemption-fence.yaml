description: A fence keeps an asker inside it. A child does not inherit the fence, so it may preempt a sibling.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - name: fenced
        properties: {preemption.policy: fence}
        queues: [{name: low}, {name: a, resources: {guaranteed: {vcore: 1}}}]
      - {name: walled, properties: {preemption.policy: fence}, resources: {guaranteed: {vcore: 1}}}
      - {name: low}
nodes:
- {name: inside, cpu: 1, memory: 1Gi, labels: {case: inside}}
- {name: outside, cpu: 1, memory: 1Gi, labels: {case: outside}}
steps:
- {at: 0s, submit: {name: inside-old, queue: root.fenced.low, cpu: 1, selector: {case: inside}}}
- {at: 0s, submit: {name: outside-old, queue: root.low, cpu: 1, selector: {case: outside}}}
- {at: 6s, submit: {name: inside-new, queue: root.fenced.a, cpu: 1, selector: {case: inside}}}
- {at: 6s, submit: {name: outside-new, queue: root.walled, cpu: 1, selector: {case: outside}}}
