name: recovered-gang-not-counted
description: >-
  After a restart a gang that holds some of its placeholders is not counted against maxapplications. A second application
  starts beside it.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: a, maxapplications: 1}
      - {name: b, resources: {guaranteed: {vcore: 2}}}
nodes:
- {name: node, count: 1, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: job, queue: root.a, cpu: 2, gang: {minMember: 2, style: Soft}}
- at: 0s
  submit: {name: huge, app: job, queue: root.a, count: 0, cpu: 8, gang: {group: huge, minMember: 1, style: Soft}}
- at: 6s
  restart: {down: 1s}
- at: 14s
  submit: {name: b, queue: root.b, cpu: 1}
- at: 24s
  submit: {name: second, queue: root.a, cpu: 1}
settle: 10s
expect:
- {rule: too-many-applications, because: count-recovered-gangs}
