# shellcheck shell=bash
# What reproduce.sh is made of. It needs bash 5 and kubectl 1.24, or 1.32 to resize a pod.
# Every object that the script creates has the label $ours, and it changes no other but YuniKorn's ConfigMap and Deployment.

ours=ykchaos/export=true
no_finalizers='{"metadata":{"finalizers":null}}'
namespace=${YUNIKORN_NAMESPACE:-yunikorn}
deployment=deployment/${YUNIKORN_DEPLOYMENT:-yunikorn-scheduler}

kubectl() { command kubectl --context "$context" "$@"; }
fail() { echo "error: $*" >&2 && exit 1; }
now_ms() { echo $((${EPOCHREALTIME/[.,]/} / 1000)); }
sleep_ms() { (($1 <= 0)) || sleep "$(($1 / 1000)).$(printf %03d $(($1 % 1000)))"; }

# Waits until so many milliseconds after the start.
at_ms() { sleep_ms $((began + $1 - $(now_ms))); }

# Prints NAMESPACE|NAME|NODE|PHASE|DELETED|RUNS_FOR|STOPS_IN|LINGERS|UID for each of our pods.
pod_table() {
  kubectl get pods --all-namespaces --selector "$ours" --output 'jsonpath={range .items[*]}{.metadata.namespace}|{.metadata.name}|{.spec.nodeName}|{.status.phase}|{.metadata.deletionTimestamp}|{.metadata.annotations.ykchaos/runs-for-ms}|{.metadata.annotations.ykchaos/stops-in-ms}|{.metadata.annotations.ykchaos/lingers-ms}|{.metadata.uid}{"\n"}{end}'
}

# pods GLOB [STATE] prints the namespace and name of our pods that match, and are bound, running, deleted or lingering.
pods() {
  local space name node phase deleted lingers
  while IFS='|' read -r space name node phase deleted _ _ lingers _; do
    # shellcheck disable=SC2053  # The pattern is a glob.
    [[ $name == $1 ]] || continue
    case ${2-} in
      bound) [[ -n $node ]] || continue ;;
      running) [[ $phase == Running ]] || continue ;;
      deleted) [[ -n $deleted ]] || continue ;;
      lingering) [[ -n $lingers ]] || continue ;;
    esac
    echo "$space $name"
  done < <(pod_table)
}

# for_pods GLOB STATE ARGUMENT... runs `kubectl ARGUMENT... pod/NAME` for each such pod.
for_pods() {
  local space name
  while read -r space name; do kubectl "${@:3}" --namespace "$space" "pod/$name" || true; done < <(pods "$1" "$2")
}

# await COUNT GLOB [STATE] returns once so many pods have been seen in that state.
await() {
  local -A seen=()
  local pod
  while true; do
    while read -r pod; do seen[$pod]=1; done < <(pods "${@:2}")
    ((${#seen[@]} < $1)) || return 0
    sleep 0.1
  done
}

await_end_of() { while [[ -n $(pods "$1" running) ]]; do sleep 0.5; done; }

# set_phase NAMESPACE NAME PHASE READY
set_phase() {
  kubectl patch --namespace "$1" "pod/$2" --subresource status \
    --patch "{\"status\":{\"phase\":\"$3\",\"conditions\":[{\"type\":\"Ready\",\"status\":\"$4\"}]}}" >/dev/null
}

renew_leases() {
  local node
  for node in $(kubectl get nodes --selector "$ours" --output 'jsonpath={.items[*].metadata.name}'); do
    printf '{"apiVersion":"coordination.k8s.io/v1","kind":"Lease","metadata":{"name":"%s","labels":{"%s":"true"}},"spec":{"renewTime":"%s"}}\n' \
      "$node" "${ours%=*}" "$(date -u +%FT%T.000000Z)"
  done | kubectl apply --namespace kube-node-lease --filename - >/dev/null
}

# The nodes are only Node objects, so this does their kubelets' work. It keeps them Ready, starts a pod that is bound,
# lets one succeed after its time, and removes one that is deleted. No container ever runs.
stand_in_for_kubelets() {
  local -A started=() stopping=()
  local space name node phase deleted runs_for stops_in lingers uid renewed=0 now
  while true; do
    now=$(now_ms)
    ((now < renewed + 10000)) || { renew_leases && renewed=$now; }
    while IFS='|' read -r space name node phase deleted runs_for stops_in lingers uid; do
      [[ -n $node && ! -e $state/off-$node ]] || continue
      if [[ -n $deleted ]]; then
        ((now >= ${stopping[$uid]:=$now} + stops_in + lingers + $(extra_stop_ms "$name"))) || continue
        [[ -z $lingers ]] || kubectl patch --namespace "$space" "pod/$name" --type merge --patch "$no_finalizers" >/dev/null
        kubectl delete --namespace "$space" "pod/$name" --grace-period 0 --force --wait=false >/dev/null
      elif [[ $phase == Pending ]]; then
        set_phase "$space" "$name" Running True
      elif [[ $phase == Running && -n $runs_for ]] && ((now >= ${started[$uid]:=$now} + runs_for)); then
        set_phase "$space" "$name" Succeeded False
      fi
    done < <(pod_table)
    sleep 0.3
  done
}

# As `kubectl drain` does, but without waiting, and without asking the API for the owners of DaemonSet pods.
drain() {
  local space name owners
  kubectl cordon "$1" || return 0
  while read -r space name owners; do
    [[ $owners == *DaemonSet* || $owners == *Node* ]] || kubectl delete --namespace "$space" "pod/$name" --wait=false || true
  done < <(kubectl get pods --all-namespaces --selector "$ours" --field-selector "spec.nodeName=$1" \
    --output 'jsonpath={range .items[*]}{.metadata.namespace} {.metadata.name} {.metadata.ownerReferences[*].kind}{"\n"}{end}')
}

# linger GLOB MILLISECONDS
linger() {
  for_pods "$1" bound patch --type merge \
    --patch "{\"metadata\":{\"finalizers\":[\"ykchaos.example/linger\"],\"annotations\":{\"ykchaos/lingers-ms\":\"$2\"}}}"
}

# The steps name their nodes, and must not meet one of the cluster's own.
require_no_nodes() {
  (($# == 0)) || [[ -z $(kubectl get nodes --ignore-not-found --output name "$@") ]] || fail "the cluster already has a node among: $*"
}

power_off() { touch "$state/off-$1"; }

stop_scheduler() {
  kubectl scale --namespace "$namespace" "$deployment" --replicas 0
  until [[ $(kubectl get --namespace "$namespace" "$deployment" --output 'jsonpath={.status.replicas}') -eq 0 ]]; do sleep 0.2; done
}

start_scheduler() { kubectl scale --namespace "$namespace" "$deployment" --replicas 1; }

write_config() { kubectl replace --namespace "$namespace" --filename "$1"; }

make_namespace() {
  kubectl create --filename "$2"
  until kubectl get --namespace "$1" serviceaccount/default &>/dev/null; do sleep 0.2; done
}

clean_up() {
  set +e
  trap '' INT TERM
  local job
  for job in $(jobs -p); do kill "$job" 2>/dev/null; done
  wait
  kubectl logs --namespace "$namespace" "$deployment" >scheduler.log 2>/dev/null || rm -f scheduler.log
  kubectl delete statefulsets,replicasets,daemonsets,jobs --all-namespaces --selector "$ours" --wait=false
  for_pods '*' lingering patch --type merge --patch "$no_finalizers" >/dev/null
  kubectl delete pods --all-namespaces --selector "$ours" --grace-period 0 --force --wait=false 2>/dev/null
  kubectl delete nodes,priorityclasses,namespaces --selector "$ours" --wait=false
  kubectl delete leases --namespace kube-node-lease --selector "$ours"
  if [[ -s saved-config.yaml ]]; then
    sed '/^  resourceVersion:/d' saved-config.yaml | write_config - && rm saved-config.yaml
  else
    kubectl delete --namespace "$namespace" --ignore-not-found configmap/yunikorn-configs && rm saved-config.yaml
  fi
  # A restart also clears whatever the bug has left in the scheduler.
  stop_scheduler && start_scheduler
  rm -r "$state"
}

# Checks the cluster, and gives YuniKorn the first config. From here on, any exit cleans up.
set_up() {
  (($# == 1)) || fail "name the kubectl context of a cluster for tests: $0 CONTEXT"
  context=$1
  kubectl get --namespace "$namespace" "$deployment" >/dev/null ||
    fail "YuniKorn is not there; set YUNIKORN_NAMESPACE and YUNIKORN_DEPLOYMENT if it has other names"
  [[ -z $(kubectl get --ignore-not-found --output name mutatingwebhookconfiguration/yunikorn-admission-controller-mutations) ]] ||
    fail "YuniKorn's admission controller would refuse or change these pods; install it with --set embedAdmissionController=false"
  [[ ! -e saved-config.yaml ]] || fail "saved-config.yaml is from a run that did not clean up; restore that config and delete the file"
  [[ -z $(kubectl get nodes,priorityclasses --selector "$ours" --output name) ]] ||
    fail "objects with the label $ours are there already; is another export being played?"
  kubectl get --namespace "$namespace" --ignore-not-found configmap/yunikorn-configs --output yaml >saved-config.yaml
  state=$(mktemp -d)
  trap clean_up EXIT
  stop_scheduler
  if [[ -s saved-config.yaml ]]; then write_config config-0.yaml; else kubectl create --namespace "$namespace" --filename config-0.yaml; fi
}

# The clock starts once the scheduler has had time to see the nodes.
begin() {
  (set +e && stand_in_for_kubelets 2>/dev/null) &
  start_scheduler
  kubectl rollout status --namespace "$namespace" "$deployment" --timeout 5m
  sleep 5
  began=$(now_ms)
}

show_result() {
  kubectl get pods --all-namespaces --selector "$ours" --output wide
  [[ ! -t 0 ]] || read -r -p "Look around, and then press Enter to clean up. "
}
