# The known defects of YuniKorn. This file is compiled into ykchaos, and a file given to --known adds to it.
# docs/known.md describes the keys, and docs/track-record.md says how `releases` was measured.
version: 2
defects:
- id: YUNIKORN-2884
  title: A pod whose bind fails once is never scheduled again
  harm: The pod is Pending for good, and any victims that were preempted for it died for nothing.
  severity: major
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  fixedIn: master
  scenario: bind-failure
  signs:
  - rules: [pod-lost, node-without-bind]
    log: ['task failed*"POD"*"bind * failed']
- id: YUNIKORN-3137
  title: Preemption keeps at most two victims, however many the ask needs
  harm: Two pods are evicted for nothing, and the ask never tries again.
  severity: major
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: three-victims-needed
- id: YUNIKORN-3332
  title: Placeholders are created for a gang whose timeout has already passed
  harm: The gang holds room, and its members wait, after the time that it was given.
  severity: minor
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  fixedIn: master
  scenario: expired-placeholders
  signs:
  - rules: [placeholder-after-timeout]
    log: ['expected timeout is in the past']
  - rules: [placeholder-after-timeout]
    log:
    - 'Placeholder timeout, releasing*"APP"'
    - 'placeholder created*appID: APP,'
  - rules: [placeholder-left-over]
    log:
    - 'Placeholder timeout, releasing*"APP"'
    - 'task added*"POD"'
- id: YUNIKORN-3355
  title: An update of a pod whose bind failed books it as running
  harm: The pod is never bound, and its queue and node are charged for it.
  severity: major
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: update-after-failed-bind
  findings: [data-race-in-*SchedulerCache-updatePod*]
  # A resize has sent the ask ahead, so the booking looks like the core's own choice.
  signs:
  - rules: [queue-over-max, user-over-limit, node-over-capacity, node-unsuitable, too-many-applications]
    log:
    - 'task failed*"POD"*"bind * failed'
    - 'external allocation placed*"POD"'
- id: YUNIKORN-3374
  title: An assumed pod is adopted as running when its deleted node returns
  harm: The pod is never bound, and its queue and node are charged for it.
  severity: major
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  fixedIn: master
  scenario: unbound-pod-adopted
- id: YUNIKORN-3375
  title: The core forgets the running pods of a Node that is deleted and created again
  harm: Their room is handed out twice, queues pass their max, and the pods cannot be preempted.
  severity: critical
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: node-flap
  signs:
  - rules: [allocation-missing]
    log: ['node removal: allocation removed*allocationKey POD,']
  - rules: [total-mismatch]
    log: ['previous allocation not found during update']
  # The core has kept the ask, and books a resize of it.
  - rules: [total-mismatch, usage-mismatch]
    log:
    - 'node removal: allocation removed*allocationKey POD,'
    - 'updated allocated resources for application*"POD"'
- id: YUNIKORN-3379
  title: The scheduler panics when a gang member's node is deleted while its placeholder is being replaced
  harm: Nothing is scheduled until the scheduler has restarted.
  severity: critical
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: member-loses-node-during-swap
- id: YUNIKORN-3381
  title: A foreign pod that ended while its node was unknown takes up room once the node is added
  harm: Pods that would fit the node wait until the finished pod is deleted.
  severity: minor
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: finished-orphan
  signs:
  - rules: [phantom-allocation, shim-cache-stale, fitting-ask-waits, needless-victim]
    log:
    - 'skipping foreign resource update for terminated orphaned pod'
    - 'Adopting previously orphaned pod'
    - 'adding new foreign allocation'
- id: YUNIKORN-3382
  title: A victim whose delete fails once is never deleted
  harm: The ask that marked it waits for good, and the queue counts the victim as preempting.
  severity: major
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: victim-delete-failure
- id: YUNIKORN-3410
  title: The scheduler deadlocks when a reload removes a partition
  harm: Nothing is scheduled until someone restarts the scheduler.
  severity: critical
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: reload-drops-partition
- id: YUNIKORN-3421
  title: The shim deadlocks when a pod is deleted just as its task is first scheduled
  harm: Nothing is scheduled until the scheduler is restarted.
  severity: critical
  releases: [1.9.0]
  scenario: pods-deleted-during-slow-delete
  signs:
  - rules: [scheduler-hung]
    log: ['Task).shouldAppRelease']
- id: YUNIKORN-3445
  title: Quota preemption takes originators and opted-out pods first
  harm: A whole application is lost with its driver, where one plain pod would have done.
  severity: major
  releases: [1.9.0]
  scenario: quota-takes-driver
  signs:
  - rules: [protected-victim-first]
    log: ['Preempting victim for quota change preemption*"POD"']
- id: YUNIKORN-3449
  title: Preemption does not count a node's idle room towards the ask
  harm: An ask within its guarantee waits, although one victim would make room.
  severity: major
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: idle-room-ignored
- id: YUNIKORN-3492
  title: Preemption takes a victim that leaves its queue below its guarantee
  harm: A running pod that the guarantee should protect is evicted.
  severity: major
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: victim-below-guarantee
- id: YUNIKORN-3500
  title: Preemption takes a queue for an ancestor of a sibling whose name starts with its own
  harm: A queue that is within its guarantee loses running pods.
  severity: major
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: queue-name-prefix
- id: YUNIKORN-3501
  title: Required-node preemption does not count the node's idle room
  harm: More running pods are evicted than the DaemonSet pod needs.
  severity: minor
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: required-node-idle-room
- id: YUNIKORN-3502
  title: Required-node preemption evicts pods that free none of what is lacking
  harm: A running pod is evicted to no purpose.
  severity: minor
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: required-node-useless-victim
- id: count-waiting-askers
  title: Asks that have triggered preemption do not count against their queue's guarantee
  harm: Too many pods are evicted. The user guide's first example ends with 6 and 6 pods, and not 7 and 5.
  severity: major
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: askers-overshoot-guarantee
- id: victims-must-suffice
  ticket: YUNIKORN-3450
  title: Preemption evicts victims although a parent's max still keeps the ask out
  harm: Running pods are evicted for nothing, and the ask never tries again.
  severity: major
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: victim-outside-full-queue
- id: spare-needless-victims
  ticket: YUNIKORN-3479
  title: Preemption evicts a second victim although the first makes enough room
  harm: A running pod is evicted to no purpose.
  severity: minor
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: needless-second-victim
- id: search-all-victim-sets
  ticket: YUNIKORN-3459
  title: Preemption passes over a victim that is larger than the asker's remaining guarantee
  harm: An ask within its guarantee waits for good.
  severity: major
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: victim-larger-than-guarantee
- id: protected-victims-last
  title: Preemption evicts an opted-out pod although a plain pod on another node would do
  harm: A pod that asked to be preempted last is evicted first.
  severity: minor
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: opted-out-pod-taken
- id: preempt-again
  title: An ask that has triggered preemption never preempts again after it loses its node
  harm: The ask waits for good although it is within its guarantee, and its victim died for nothing.
  severity: major
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: node-drained-during-preemption
  signs:
  - rules: [preemptor-stuck]
    log:
    - 'Reserving node for ask after preemption*"POD"'
    - 'Removing node from partition'
    - 'ask is unreserved*"POD"'
  - rules: [preemptor-stuck]
    log:
    - 'Reserving node for ask after preemption*"POD"'
    - 'Cancelled reservation for required node*"POD"'
- id: preempt-past-reservations
  ticket: YUNIKORN-3092
  title: Another ask's reservation keeps all preemption off a node
  harm: An ask within its guarantee waits for two hours, or for good if its priority is no higher.
  severity: major
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: reservation-shields-node
- id: hold-freed-headroom
  title: The headroom that a victim frees goes back to the victim's queue
  harm: The victim died for nothing, and the ask that marked it waits for good.
  severity: major
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: freed-headroom-taken
- id: ignore-shared-offset
  title: A shared parent's priority.offset is added to the asker's priority and not to the victim's
  harm: A running pod is evicted for one of lower priority.
  severity: major
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: shared-offset
- id: outer-fence-hides-offsets
  title: The priority.offset of a fenced queue is seen through an outer priority fence
  harm: An ask within its guarantee waits for good.
  severity: minor
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: inner-fence-offset
- id: no-victims-under-shared-guarantee
  title: An ask uses its parent's spent guarantee to preempt a sibling under that same parent
  harm: A running pod is evicted by an ask that has no claim, and the parent goes over its guarantee.
  severity: major
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: shared-guarantee-overshoot
- id: reload-resets-properties
  ticket: YUNIKORN-3245
  title: A queue keeps a property that a reload has deleted
  harm: A queue stays exempt from preemption until the scheduler restarts.
  severity: minor
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  fixedIn: master
  scenario: deleted-property-stays
- id: serve-retyped-queue
  title: Applications are never scheduled again after a reload makes their leaf queue a parent
  harm: Their pods are Pending for good beside free room.
  severity: major
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: leaf-becomes-parent
- id: regroup-at-reload
  title: A group limit that a reload adds does not count the pods that already run
  harm: The group gets its limit on top of what it has.
  severity: minor
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: group-limit-misses-running-pods
- id: skip-oversized-required-ask
  title: A DaemonSet pod that is larger than its node stops the scheduling of every pod behind it
  harm: One such pod leaves other applications Pending beside free room, for as long as it exists.
  severity: critical
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: oversized-daemon
- id: daemon-preempts-when-full
  title: A DaemonSet pod never preempts on its node when the whole cluster is full
  harm: The node runs without its daemon for as long as the cluster stays full.
  severity: major
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: daemon-meets-full-cluster
- id: survive-empty-quota-target
  title: The scheduler panics when quota preemption starts on a parent whose excess is already being preempted
  harm: Nothing is scheduled until the scheduler has restarted.
  severity: critical
  releases: [1.9.0]
  scenario: quota-panic
- id: quota-skips-useless-victims
  title: Quota preemption evicts a pod that requests none of what is over the max
  harm: A running pod is evicted to no purpose.
  severity: minor
  releases: [1.9.0]
  scenario: quota-takes-idle-pod
- id: quota-reaches-max
  title: Quota preemption takes no pod that is larger than the excess over the max
  harm: The queue stays over its lowered max.
  severity: minor
  releases: [1.8.0, 1.9.0]
  scenario: quota-stops-short
- id: quota-keeps-guarantees
  title: Quota preemption for one resource type takes a queue below its guarantee of another
  harm: A running pod that the guarantee should protect is evicted.
  severity: major
  releases: [1.9.0]
  scenario: quota-breaks-guarantee
- id: quota-timer-follows-config
  title: Quota preemption never starts when a reload gives a queue its first max
  harm: The queue stays over its new max.
  severity: minor
  releases: [1.8.0, 1.9.0]
  scenario: first-max-not-enforced
- id: recover-before-scheduling
  title: After a restart new pods are placed before their queue's running pods are booked
  harm: The queue passes its max.
  severity: minor
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: restart-passes-max
- id: book-orphans
  title: After a restart the running pods of a missing Node are not charged to their queue
  harm: The queue passes its max.
  severity: minor
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: restart-without-node
  meant: The shim sets a pod on an unknown node aside as an orphan, and reports it when the node comes (k8shim, pkg/cache/context.go).
- id: admit-running-apps
  title: A restart fails the running pods of an application that the current config would reject
  harm: Running jobs are killed by a restart of the scheduler, long after the config was changed.
  severity: critical
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: restart-rejects-running-gang
- id: check-room-at-swap
  title: A gang member replaces its placeholder without a check that the node still has room
  harm: If a foreign pod has taken the room, the kubelet refuses the member, which fails.
  severity: minor
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: swap-into-taken-room
  meant: A comment in Application.tryPlaceholderAllocate says that the check for room is left out, since a swap should not change the node's usage.
- id: replace-lost-placeholder
  title: A gang waits for good for a placeholder that was deleted before it was placed
  harm: The gang's pods are Pending for good beside free room, and no timeout ends it.
  severity: major
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: placeholder-deleted-unplaced
- id: time-late-placeholders
  title: A placeholder that is placed once its application runs never times out
  harm: It holds its room for as long as the application runs.
  severity: major
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: late-placeholder-never-times-out
  signs:
  - rules: [gang-overdue, placeholder-left-over]
    log:
    - 'Application state transition*"APP"*"destination": "Running"'
    - 'node allocation processed*"POD"*"placeholder": true'
- id: timeout-spares-real-asks
  title: The scheduler panics when a gang times out while a pod of its application in no task group waits
  harm: Nothing is scheduled until the scheduler has restarted.
  severity: critical
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: timeout-panic
  signs:
  - rules: [pod-ended-without-cause]
    log:
    - 'Placeholder timeout, releasing allocated and pending placeholders*"APP"'
    - 'try to release pod from application*"POD"*"TIMEOUT"'
- id: cancel-broken-swap
  title: The core books a gang member that was deleted while its placeholder was being replaced
  harm: Its queue and node are charged for a pod that does not exist. If it is the placeholder that ends meanwhile, the member is Pending for good.
  severity: major
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: member-deleted-during-swap
  signs:
  - rules: [pod-lost]
    log:
    - 'scheduler replace placeholder processed*"allocationKey": "POD"'
    - 'removing allocation from application*"APP"*STOPPED_BY_RM'
    - 'node allocation removed*"APP"*"placeholder": true'
- id: uncount-withdrawn-placeholder
  title: Gang members wait for a placeholder that was deleted unplaced, after their gang has lost another
  harm: The members are Pending for good beside free room.
  severity: major
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: withdrawn-placeholder-counted
- id: keep-app-during-swap
  title: An application completes while one of its members waits for its placeholder to go
  harm: The member is Pending for good, and its room stays booked.
  severity: major
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: application-completes-during-swap
  signs:
  - rules: [phantom-allocation, total-mismatch, usage-mismatch]
    log:
    - 'Application state transition*"APP"*"destination": "Failed"'
    - 'node allocation replaced*"POD"'
  - rules: [phantom-allocation, total-mismatch, usage-mismatch]
    log:
    - 'Application state transition*"APP"*"destination": "Completed"'
    - 'node allocation replaced*"POD"'
- id: reserve-despite-ended-member
  title: A Hard gang skips its reservation if one of its pods is deleted just after it is created
  harm: The gang starts in part, and holds room that it cannot use.
  severity: minor
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: member-deleted-at-once
- id: keep-started-gang
  title: A restart makes a running gang reserve again, and fails its running pods if the gang is Hard
  harm: A restart of the scheduler kills running jobs. A Hard gang that is older than its placeholder timeout times out at once.
  severity: critical
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: restart-fails-running-gang
- id: count-recovered-gangs
  title: After a restart a gang that holds placeholders does not count against maxapplications
  harm: The queue runs more applications than it may.
  severity: minor
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: recovered-gang-not-counted
- id: retry-hard-placeholder-create
  title: A Hard gang runs as plain pods when the create of a placeholder fails
  harm: The gang starts in part, and holds room that it cannot use.
  severity: minor
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: placeholder-create-failure
  meant: A comment in the shim's Application.onReserving says that the application goes on as a normal one, and an event tells the user so.
- id: hard-gang-keeps-reserving
  title: A Hard gang starts without a placeholder that was preempted while it reserved
  harm: The gang starts in part, and holds room that it cannot use.
  severity: major
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: placeholder-preempted
- id: delete-late-placeholders
  title: A placeholder is never deleted if the reply to its create is lost
  harm: It holds its room, or waits, for as long as the application runs.
  severity: minor
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: placeholder-create-lost-reply
- id: keep-tasks-of-completed-app
  title: The shim drops a pod that arrives just as its application completes
  harm: The pod is Pending for good, and nothing says why.
  severity: major
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: pod-joins-completing-application
  signs:
  - rules: [pod-lost]
    log:
    - 'task added*"POD"'
    - 'Application state transition*"APP"*"destination": "Completed"'
    notInLog: ['"POD"*"event": "InitTask"']
- id: fail-late-pods
  title: A pod that joins a rejected application is neither scheduled nor failed
  harm: The pod is Pending for good, and nothing says why.
  severity: minor
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: pod-joins-failed-application
  signs:
  - rules: [pod-lost]
    log:
    - 'failApplication reason*"APP"'
    - 'task added*"POD"'
- id: delete-by-uid
  ticket: YUNIKORN-3382
  title: A victim is deleted by name, so a late delete hits a new pod of that name
  harm: A running pod that was never chosen as a victim is evicted.
  severity: major
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: late-delete-hits-namesake
- id: handle-replaced-pod
  title: A pod that is deleted and created again while the watch is down is never released
  harm: Its queue and node are charged for a pod that does not exist.
  severity: major
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: replaced-pod-leaks
- id: preempt-for-predicates
  title: No victim is looked for on a node that has room, although a pod there bars the ask by a host port or anti-affinity
  harm: An ask within its guarantee waits for good, while a pod that it may evict is all that is in its way.
  severity: major
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: port-holder-never-evicted
- id: YUNIKORN-3464
  title: Preemption judges pod affinity and topology spread as if the victims were still there
  harm: An ask within its guarantee never preempts a pod that it has anti-affinity to.
  severity: major
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: anti-affinity-to-victim
- id: check-predicates-at-swap
  title: Gang members replace their placeholders side by side, although they have the same host port or anti-affinity
  harm: The kubelet refuses all but one of them, or pods that must be apart run together.
  severity: major
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: members-share-host-port
- id: overfull-node-spares-root
  title: What an overfull node is short of is taken from the headroom of every other node
  harm: After a node shrinks or a pod grows, pods wait beside free room, and quota preemption on root evicts pods.
  severity: minor
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: overfull-node-takes-headroom
- id: resize-after-submit
  title: A pod that is resized before the shim has submitted it is never scheduled
  harm: The pod is Pending for good.
  severity: minor
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: resize-before-submit
  signs:
  - rules: [phantom-allocation, pod-ended-without-cause]
    log:
    - 'handling new request*"POD"'
    - '"POD"*"event": "InitTask"'
  - rules: [pod-lost]
    log:
    - 'Invalid allocation update*"POD"*failed to find application'
    - '"POD"*"source": "New", "destination": "Rejected"'
- id: resize-updates-preempting
  title: The resize of a victim leaves preemptingResource wrong for good
  harm: Its queues count room as about to be freed when none is, which distorts every later preemption.
  severity: minor
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: victim-is-resized
- id: resize-during-swap
  title: The resize of a gang member that waits for its placeholder to go is booked twice
  harm: Its node and its queues are charged for room that no pod has, until a restart.
  severity: minor
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: member-resized-during-swap
  signs:
  - rules: [total-mismatch, usage-mismatch]
    log:
    - 'scheduler replace placeholder processed*"allocationKey": "POD"'
    - 'updated allocated resources for application*"POD"'
    - 'node allocation replaced*"allocationKey": "POD"'
- id: drop-hopeless-reservations
  title: A pod keeps its reservation of a node on which it can never fit
  harm: The node stays empty but for its DaemonSet and foreign pods, and pods that fit there are Pending for good.
  severity: major
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: hopeless-reservation
- id: score-foreign-pods
  title: A node keeps its place in the node order when a foreign pod comes or goes
  harm: The next pod goes to a node that the node sorting policy would not choose.
  severity: minor
  releases: [1.7.0, 1.8.0, 1.9.0]
  scenario: foreign-pod-not-scored
- id: share-of-own-max
  title: The sort of three or more queues measures a queue against a sibling's max
  harm: A queue that has more of its share is served ahead of one that has less.
  severity: minor
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: share-of-siblings-max
- id: reload-updates-priorities
  title: A parent keeps its old priority when a reload changes a child's priority offset or fence
  harm: Pods are served in the order of the old config, until an ask comes or goes in that child.
  severity: minor
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: offset-reload-not-passed-up
- id: try-next-placement-rule
  title: A placement rule that names a queue below a leaf rejects the application, and the next rule is not tried
  harm: Pods are failed although a later rule, or root.default, would take them, as the user guide says.
  severity: minor
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: rule-names-queue-below-leaf
- id: keep-limits-at-reload
  title: A reload that deletes a user or group limit also drops the limits below it, and can leave a deleted wildcard in force
  harm: The user or group has no limit where the config sets one, or is held to one that it no longer sets.
  severity: major
  releases: [1.7.0, 1.8.0, 1.9.0]
  scenario: limit-lost-at-reload
- id: limits-ignore-case
  title: User and group limits are never enforced on a queue whose path is written with a capital letter
  harm: The config is accepted, and the user or group can take the whole queue.
  severity: major
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: limit-on-queue-with-capitals
- id: refund-limits-at-end
  title: An application that has ended can stay charged to its user and group
  harm: Later pods of that user or group wait beside free room until the scheduler is restarted.
  severity: major
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: ended-application-keeps-slot
- id: count-host-ports
  title: A host port is taken for free when one of two pods that have it leaves the node
  harm: Every pod with that port is sent to the node, and its kubelet fails it.
  severity: major
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: host-port-freed-twice
- id: placeholders-carry-user
  title: After a restart an application that has only placeholders left loses its user
  harm: Its pods are charged to the user nobody, or with the admission controller to the scheduler's own account, and escape the limits of their own user and group.
  severity: minor
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: recovered-gang-loses-its-user
  signs:
  - rules: [usage-mismatch, user-over-limit]
    log:
    - 'Adopting previously orphaned pod*"tg-'
    - 'Group tracker set*"user": "nobody"'
- id: limits-by-partition
  title: The user and group limits of the last partition replace those of all others
  harm: A config with a second partition enforces none of the default partition's limits, and nothing says so.
  severity: minor
  releases: [1.9.0]
  scenario: second-partition-drops-limits
- id: adopt-only-live-orphans
  title: A deleted pod is put back in the shim's cache when its node returns during a slow call
  harm: Its room on that node is lost until the scheduler is restarted, and the ask that preempted it waits for good.
  severity: major
  releases: [1.6.3, 1.9.0]
  scenario: deleted-victim-adopted
  signs:
  - rules: [shim-cache-stale, victim-not-released, fitting-ask-waits]
    log: ['Adopting previously orphaned pod*"POD"']
- id: stall-during-slow-call
  title: A slow bind or delete holds up reloads and watch events, and the core goes on by what it knew before
  harm: Pods that ask for a queue that was added before they came are failed, and so are pods that are sent to a node that has since been filled or changed.
  severity: minor
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: reload-behind-slow-bind
  signs:
  - rules: [rejected-without-cause, wrong-queue, impossible-gang-accepted, node-over-capacity, node-unsuitable, queue-over-max,
      too-many-applications, user-over-limit, priority-passed-over, older-application-passed-over, fair-share-passed-over,
      better-node-passed-over]
    behindSlowCall: true
  # The volume binder takes a second to see that its pod has gone, and makes no call meanwhile.
  - rules: [node-over-capacity, node-unsuitable]
    log:
    - 'bind volumes to pod failed*pod does not exist any more'
    - 'node allocation processed*"POD"'
- id: fail-pod-by-uid
  title: The shim fails a pod by its name, and so hits the pod that has replaced it
  harm: The new pod is failed for what befell the old one, and no event on it says why.
  severity: minor
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: namesake-of-rejected-pod
  findings: [event-not-sent-with-*recreate*]
- id: lock-node-lists
  title: The checks of one attempt to preempt write the shim's lists of nodes under a read lock
  harm: It is a data race. A check may read a list that is half written.
  severity: minor
  releases: [1.9.0]
  scenario: preemption-checks-two-nodes
  findings: [data-race-in-external-SchedulerCache-GetNodesInfo*]
- id: retry-failing-a-pod
  title: The pod of a Hard gang that has timed out is never failed if that one call does not get through
  harm: The pod is Pending for good, so its controller never starts the job again.
  severity: major
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: hard-gang-times-out-in-outage
  signs:
  - rules: [pod-lost]
    log:
    - 'setting pod to failed*"POD"'
    - 'Update pod status failed*"POD"'
- id: book-zero-request
  title: A pod that requests 0 of a resource is never placed in a queue that is above its max of it
  harm: The pod keeps a node reserved, and the core tries it and logs a warning in every cycle.
  severity: minor
  releases: [1.6.3, 1.7.0, 1.8.0, 1.9.0]
  scenario: zero-request-above-max
  signs:
  - rules: [fitting-ask-waits]
    log:
    - 'node allocation processed*"POD"*:0[] ]'
    - 'queue update failed unexpectedly*over maximum allocation'
- id: refuse-ask-of-failed-app
  title: An application that is failing or has just failed still takes an ask, and the scheduler then panics or leaks it
  harm: After the panic nothing is scheduled until the scheduler has restarted. After the leak its queues count the ask for good, as pending or as placed.
  severity: critical
  releases: [1.9.0]
  scenario: ask-meets-failed-application
  findings: [scheduler-crashed-in-objects-Queue-incPendingResource]
  signs:
  - rules: [phantom-allocation, total-mismatch, usage-mismatch]
    log:
    - 'Application state transition*"APP"*"destination": "Fail'
    - 'ask added successfully to application*"POD"'
    - 'Removing terminated application*"APP"*"Failed"'
  - rules: [scheduler-crashed]
    log:
    - 'Application state transition*"APP"*"destination": "Fail'
    - 'ask added successfully to application*"POD"'
    - 'Removing terminated application*"APP"*"Failed"'
    - 'objects.(?Queue).*(0x0[,)]'
- id: mark-only-live-victims
  title: A pod that is released while a preemptor checks its node is still marked as a victim
  harm: Its queue counts that room as being preempted for good, and so seems to use less than it does when later victims are chosen.
  severity: major
  releases: [1.9.0]
  scenario: victim-released-before-its-mark
  # The second line of each sign fits the log of both the ordinary and the quota preemptor.
  signs:
  - rules: [total-mismatch, preempting-not-zero]
    log:
    - 'removing allocation from application*"POD"'
    - 'Preempting *victim*llocationKey": "POD"'
  - rules: [total-mismatch, preempting-not-zero]
    log:
    - 'node removal: allocation removed*allocationKey POD,'
    - 'Preempting *victim*llocationKey": "POD"'
- id: release-without-node
  title: A pod that is released while its node is being removed stays on its queue's books
  harm: The queue and its parents lose that much of their max and their guarantee until the scheduler is restarted.
  severity: major
  releases: [1.9.0]
  scenario: pod-released-during-node-removal
  signs:
  - rules: [total-mismatch]
    log: ['node not found while releasing allocation']
  # The released pod is a placeholder, and its member is booked although the swap is then undone.
  - rules: [phantom-allocation, double-count]
    log:
    - 'node not found while releasing allocation'
    - 'inflight placeholder replacement reversed*"POD"'
- id: place-on-current-node
  title: A pod is booked on a node's old record when that Node is deleted and created again as the pod is placed
  harm: The node's room is counted without the pod. If it is a placeholder, the scheduler panics when it is replaced.
  severity: critical
  releases: [1.9.0]
  scenario: node-returns-during-placement
  signs:
  - rules: [scheduler-crashed]
    log:
    - 'Removing node from partition'
    - 'adding node to partition'
    - 'node allocation processed*"POD"*"placeholder": true'
    - 'replacing placeholder allocation*"POD"'
    - 'objects.(?Allocation).GetCreateTime'
    - 'objects.(?Node).ReplaceAllocation'
- id: clean-queues-under-lock
  title: An empty dynamic queue is removed just as an application joins it
  harm: The application is accepted into a queue that is not in the tree, and its pods are Pending for good.
  severity: minor
  releases: [1.9.0]
  scenario: queue-cleaned-as-app-joins
  signs:
  - rules: [fitting-ask-waits, total-mismatch]
    log:
    - 'Rule result for placing application*"APP"'
    - 'removing queue'
    - 'Added application to partition*"APP"'
