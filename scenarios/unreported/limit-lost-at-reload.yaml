name: limit-lost-at-reload
description: >-
  A reload moves a group's limit from a parent down to its leaf. The new limit goes with the old one, and the group has none.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      queues:
      - name: science
        limits:
        - {groups: [research], maxresources: {vcore: 4}}
        queues:
        - {name: lab}
nodes:
- {name: node, cpu: 8, memory: 64Gi}
steps:
- at: 0s
  reload:
    queues:
      partitions:
      - name: default
        queues:
        - name: root
          submitacl: '*'
          queues:
          - name: science
            queues:
            - name: lab
              limits:
              - {groups: [research], maxresources: {vcore: 2}}
- at: 3s
  submit: {name: job, queue: root.science.lab, user: kim, groups: [research], count: 6, cpu: 1}
settle: 10s
expect:
- {rule: user-over-limit, because: keep-limits-at-reload}
