description: A parent's max and maxapplications hold pods back. A max of only zeros counts as unset.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: parent, resources: {max: {vcore: 2}}, queues: [{name: child}]}
      - {name: zero, resources: {max: {vcore: 0}}}
      - {name: Single, maxapplications: 1}
nodes: [{name: node, cpu: 16, memory: 1Gi}]
steps:
- {at: 0s, submit: {name: capped, queue: root.parent.child, count: 3, cpu: 1}}
- {at: 0s, submit: {name: zero, queue: root.zero, cpu: 1}}
- {at: 0s, submit: {name: first, queue: root.single, cpu: 1}}
- {at: 5s, submit: {name: second, queue: root.single, cpu: 1}}
