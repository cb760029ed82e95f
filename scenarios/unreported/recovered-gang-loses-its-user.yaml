name: recovered-gang-loses-its-user
description: >-
  Only a placeholder of a gang is left when the scheduler restarts. The application's later pods are not held to its user's limit.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - name: a
        limits:
        - {users: [ann], maxresources: {vcore: 2}}
nodes:
- {name: node, cpu: 8}
steps:
- at: 0s
  submit: {name: first, app: job, queue: root.a, user: ann, cpu: 1, duration: 2s, gang: {minMember: 2, timeout: 10m, style: Soft}}
- at: 10s
  restart: {down: 1s}
- at: 18s
  submit: {name: later, app: job, queue: root.a, user: ann, count: 3, cpu: 1}
settle: 10s
expect:
- {rule: user-over-limit, because: placeholders-carry-user}
- {rule: usage-mismatch, because: placeholders-carry-user}
