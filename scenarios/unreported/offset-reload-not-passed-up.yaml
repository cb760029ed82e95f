name: offset-reload-not-passed-up
description: >-
  A reload raises the priority offset of a leaf whose pod waits. Its parent keeps the old priority, and another queue goes first.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      queues:
      - {name: batch, properties: {priority.offset: '10'}}
      - name: teams
        queues:
        - {name: red}
nodes:
- {name: node, cpu: 2, memory: 64Gi}
steps:
- at: 0s
  submit: {name: fill, queue: root.batch, cpu: 2}
- at: 4s
  submit: {name: batch, queue: root.batch, count: 2, cpu: 1}
- at: 4s
  submit: {name: red, queue: root.teams.red, cpu: 1}
- at: 9s
  reload:
    queues:
      partitions:
      - name: default
        queues:
        - name: root
          submitacl: '*'
          queues:
          - {name: batch, properties: {priority.offset: '10'}}
          - name: teams
            queues:
            - {name: red, properties: {priority.offset: '100'}}
- at: 12s
  delete: {pods: fill-0}
settle: 10s
expect:
- {rule: priority-passed-over, because: reload-updates-priorities}
