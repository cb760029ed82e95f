name: foreign-short-of-headroom
description: Evicting a foreign pod frees no queue headroom, so an ask at its queue's max evicts nobody.
fixes: [YUNIKORN-3533]
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - name: team
        resources: {max: {vcore: 2}}
        queues:
        - {name: high, resources: {guaranteed: {vcore: 2}}}
        - {name: busy, properties: {preemption.policy: disabled}}
nodes:
- {name: node, count: 1, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: other, count: 2, cpu: 1, foreign: true, node: node-0}
- at: 0s
  submit: {name: busy, queue: root.team.busy, count: 2, cpu: 1}
- at: 6s
  submit: {name: high, queue: root.team.high, cpu: 1, priority: 100}
settle: 10s
require: [no-eviction, waiting]
