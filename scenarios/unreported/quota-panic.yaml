name: quota-panic
description: >-
  A parent is over its lowered max only by a victim that is still stopping. Quota preemption finds nothing to take,
  and panics.
queues:
  partitions:
  - name: default
    preemption: {quotapreemptionenabled: true}
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s, quota.preemption.delay: 2s}
      queues:
      - name: p
        resources: {max: {vcore: 3}}
        queues: [{name: a, resources: {max: {vcore: 3}}}, {name: b}]
nodes:
- {name: node, count: 1, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: a, queue: root.p.a, count: 3, cpu: 1, grace: 15s}
- at: 6s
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
          - name: p
            resources: {max: {vcore: 3}}
            queues: [{name: a, resources: {max: {vcore: 2}}}, {name: b}]
- at: 10s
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
          - name: p
            resources: {max: {vcore: 2}}
            queues: [{name: a, resources: {max: {vcore: 2}}}, {name: b}]
settle: 20s
expect:
- {rule: scheduler-crashed, because: survive-empty-quota-target}
- {rule: protected-victim-first, because: YUNIKORN-3445, sometimes: true}
