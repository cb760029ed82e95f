name: offsets-saturate
description: >-
  A priority and an offset add up to more than 32 bits hold, in either direction. The queues keep their order.
queues:
  partitions:
  - name: default
    preemption: {enabled: false}
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: top, properties: {priority.offset: '2147483600'}}
      - {name: middle}
      - {name: bottom, properties: {priority.offset: '-2147483600'}}
nodes:
- {name: small, cpu: 500m}
steps:
- at: 0s
  submit: {name: bottom, queue: root.bottom, cpu: 1, priority: -100}
- at: 1s
  submit: {name: middle, queue: root.middle, cpu: 1}
- at: 2s
  submit: {name: top, queue: root.top, cpu: 1, priority: 100}
- at: 7s
  addNodes: {name: large, cpu: 2}
settle: 10s
require: [waiting]
outcome:
- {pods: top-0, state: running}
- {pods: middle-0, state: running}
- {pods: bottom-0, state: pending}
