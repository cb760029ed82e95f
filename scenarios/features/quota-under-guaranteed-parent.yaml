name: quota-under-guaranteed-parent
description: >-
  A reload lowers a leaf's max to less than its parent is guaranteed. Quota preemption takes only what the parent has above that.
queues:
  partitions:
  - name: default
    preemption: {quotapreemptionenabled: true}
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s, quota.preemption.delay: 2s}
      queues:
      - name: team
        resources: {guaranteed: {vcore: 4}}
        queues:
        - {name: a, resources: {max: {vcore: 6}}}
nodes:
- {name: node, cpu: 8}
steps:
- at: 0s
  submit: {name: job0, queue: root.team.a, cpu: 1}
- at: 0s
  submit: {name: job1, queue: root.team.a, cpu: 1}
- at: 0s
  submit: {name: job2, queue: root.team.a, cpu: 1}
- at: 0s
  submit: {name: job3, queue: root.team.a, cpu: 1}
- at: 0s
  submit: {name: job4, queue: root.team.a, cpu: 1}
- at: 0s
  submit: {name: job5, queue: root.team.a, cpu: 1}
- at: 7s
  reload:
    queues:
      partitions:
      - name: default
        preemption: {quotapreemptionenabled: true}
        queues:
        - name: root
          submitacl: '*'
          properties: {preemption.delay: 1s, quota.preemption.delay: 2s}
          queues:
          - name: team
            resources: {guaranteed: {vcore: 4}}
            queues:
            - {name: a, resources: {max: {vcore: 2}}}
settle: 10s
require: [eviction]
outcome:
- {evictions: 2}
