name: preemption-checks-two-nodes
description: >-
  An ask tries to preempt on two nodes at once, and both checks fill the same list of the shim's cache. Only a -race build shows it.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: a}
      - {name: b, resources: {guaranteed: {vcore: 2}}}
nodes:
- {name: node, count: 2, cpu: 2}
steps:
- at: 0s
  submit: {name: gang, queue: root.a, cpu: 1, gang: {minMember: 2, style: Soft}}
- at: 5s
  submit: {name: wave, queue: root.b, cpu: 2}
faults:
- {point: pod.bind, effect: delay, delay: 5s, times: 1}
settle: 20s
expect:
- {rule: data-race, because: lock-node-lists, sometimes: true}
- {rule: ask-starved, because: YUNIKORN-3449}
