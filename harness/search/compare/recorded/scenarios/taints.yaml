description: A toleration must match a taint's key, value and effect. PreferNoSchedule keeps no pod away.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: a}
nodes:
- {name: hard, cpu: 8, memory: 1Gi, labels: {kind: hard}, taints: [team=red]}
- {name: soft, cpu: 8, memory: 1Gi, labels: {kind: soft}, taints: ['team=red:PreferNoSchedule']}
- {name: evicting, cpu: 8, memory: 1Gi, labels: {kind: evicting}, taints: ['team=red:NoExecute']}
steps:
- {at: 0s, submit: {name: none, queue: root.a, cpu: 1, selector: {kind: hard}}}
- {at: 0s, submit: {name: exact, queue: root.a, cpu: 1, selector: {kind: hard}, tolerations: ['team=red:NoSchedule']}}
- {at: 0s, submit: {name: any-value, queue: root.a, cpu: 1, selector: {kind: hard}, tolerations: [team]}}
- {at: 0s, submit: {name: any-key, queue: root.a, cpu: 1, selector: {kind: hard}, tolerations: ['*']}}
- {at: 0s, submit: {name: other-key, queue: root.a, cpu: 1, selector: {kind: hard}, tolerations: [pool=red]}}
- {at: 0s, submit: {name: other-value, queue: root.a, cpu: 1, selector: {kind: hard}, tolerations: [team=blue]}}
- {at: 0s, submit: {name: other-effect, queue: root.a, cpu: 1, selector: {kind: evicting}, tolerations: ['team:NoSchedule']}}
- {at: 0s, submit: {name: unwelcome, queue: root.a, cpu: 1, selector: {kind: soft}}}
