name: restart-rejects-app-under-leaf
description: A reload turns the parent of a running pod's queue into a leaf. After a restart the queue cannot be made again, and the pod is failed.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      queues:
      - {name: teams, queues: [{name: red}]}
nodes:
- {name: node}
steps:
- at: 0s
  submit: {name: web, queue: root.teams.red}
- at: 5s
  reload:
    queues:
      partitions:
      - name: default
        placementrules:
        - {name: provided, create: true}
        queues:
        - name: root
          submitacl: '*'
          queues:
          - {name: teams}
- at: 7s
  restart: {down: 1s}
expect:
- {rule: running-pod-failed, because: admit-running-apps}
- {rule: rejected-without-cause, because: admit-running-apps}
