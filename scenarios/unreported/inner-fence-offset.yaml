name: inner-fence-offset
description: The offset of a fenced queue inside another fence shields its pods from an ask within its guarantee.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: prod, resources: {guaranteed: {vcore: 1}}}
      - name: teams
        properties: {priority.policy: fence, priority.offset: '-5'}
        queues:
        - {name: red, properties: {priority.policy: fence, priority.offset: '50'}}
nodes:
- {name: node, cpu: 3, memory: 64Gi}
steps:
- at: 0s
  submit: {name: red, queue: root.teams.red, count: 3, cpu: 1}
- at: 5s
  submit: {name: web, queue: root.prod, cpu: 1}
settle: 10s
expect:
- {rule: ask-starved, because: outer-fence-hides-offsets}
