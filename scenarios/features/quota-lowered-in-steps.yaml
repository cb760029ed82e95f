name: quota-lowered-in-steps
description: >-
  Three reloads lower a max before its delay has passed, and one lengthens that delay. The pods of lowest priority go.
queues:
  partitions:
  - name: default
    preemption: {quotapreemptionenabled: true}
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: a, resources: {max: {vcore: 6}}, properties: {quota.preemption.delay: 5s}}
nodes:
- {name: node, cpu: 8}
steps:
- at: 0s
  submit: {name: low0, queue: root.a, cpu: 1, priority: 0}
- at: 0s
  submit: {name: high0, queue: root.a, cpu: 1, priority: 100}
- at: 0s
  submit: {name: middle, queue: root.a, cpu: 1, priority: 10}
- at: 0s
  submit: {name: high1, queue: root.a, cpu: 1, priority: 100}
- at: 0s
  submit: {name: low1, queue: root.a, cpu: 1, priority: 0}
- at: 0s
  submit: {name: high2, queue: root.a, cpu: 1, priority: 100}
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
          - {name: a, resources: {max: {vcore: 5}}, properties: {quota.preemption.delay: 5s}}
- at: 8s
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
          - {name: a, resources: {max: {vcore: 4}}, properties: {quota.preemption.delay: 5s}}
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
          - {name: a, resources: {max: {vcore: 3}}, properties: {quota.preemption.delay: 8s}}
settle: 10s
require: [eviction]
outcome:
- {pods: high*, state: running}
- {evictions: 3}
