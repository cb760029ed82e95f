name: quota-delay-comes-later
description: One reload lowers a max, and only the next gives the queue a delay for quota preemption. It starts then.
queues:
  partitions:
  - name: default
    preemption: {quotapreemptionenabled: true}
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: a, resources: {max: {vcore: 3}}}
nodes:
- {name: node, cpu: 4}
steps:
- at: 0s
  submit: {name: job0, queue: root.a, cpu: 1}
- at: 0s
  submit: {name: job1, queue: root.a, cpu: 1}
- at: 0s
  submit: {name: job2, queue: root.a, cpu: 1}
- at: 6s
  reload:
    queues:
      partitions:
      - name: default
        preemption: {quotapreemptionenabled: true}
        queues:
        - name: root
          submitacl: '*'
          properties: {preemption.delay: 1s}
          queues:
          - {name: a, resources: {max: {vcore: 1}}}
- at: 10s
  reload:
    queues:
      partitions:
      - name: default
        preemption: {quotapreemptionenabled: true}
        queues:
        - name: root
          submitacl: '*'
          properties: {preemption.delay: 1s}
          queues:
          - {name: a, resources: {max: {vcore: 1}}, properties: {quota.preemption.delay: 3s}}
settle: 10s
require: [eviction]
outcome:
- {evictions: 2}
