name: group-limit-misses-running-pods
description: >-
  A reload gives a group its first limit. The pods that it runs already are not counted, and it gets as much again.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: lab}
nodes:
- {name: node, cpu: 8, memory: 64Gi}
steps:
- at: 0s
  submit: {name: first, queue: root.lab, user: kim, groups: [research], count: 2, cpu: 1}
- at: 6s
  reload:
    queues:
      partitions:
      - name: default
        queues:
        - name: root
          submitacl: '*'
          properties: {preemption.delay: 1s}
          queues:
          - name: lab
            limits:
            - {groups: [research], maxresources: {vcore: 2}}
- at: 9s
  submit: {name: second, queue: root.lab, user: lee, groups: [research], count: 2, cpu: 1}
settle: 10s
expect:
- {rule: user-over-limit, because: regroup-at-reload}
