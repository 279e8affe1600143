# Jobs of several processes: launching them, and the ways they talk.
format: 1
rules:
  - id: local-rank-argument
    title: The launcher and the script disagree about how the local rank is passed
    severity: error
    cause: >-
      torch.distributed.launch passes --local-rank from torch 2.0 on, and --local_rank before. torchrun passes
      neither, and sets the variable LOCAL_RANK.
    impact: Every process stops while it reads its arguments.
    logs:
      - "unrecognized arguments: {--|-|}local{-|_}rank"
      - "unrecognized arguments: ... --local{-|_}rank=*"
      - "are not used by the HfArgumentParser: ... --local{-|_}rank"
      - "No such option: --local{-|_}rank"
      - "Unknown command line flag 'local{-|_}rank'"
      - "Could not consume arg: --local{-|_}rank"
      - "the following arguments are required: --local{-|_}rank"
    remedies:
      - step: Declare the option like this, which serves every launcher.
        code: parser.add_argument("--local-rank", "--local_rank", type=int, default=int(os.environ.get("LOCAL_RANK", 0)))
      - step: If the script reads LOCAL_RANK already, start it with `torchrun` in place of `python -m torch.distributed.launch`.
      - patch: local-rank-argument
    avoid:
      - parse_known_args, or torchrun, with a script that does not read LOCAL_RANK. Every process then takes the same GPU.
      - Going back to torch 1 for this.
    sources: [torch/distributed/run.py and launch.py in torch 1.11.0 and 2.14.1]
    examples:
      - {expect: error, log: "train.py: error: unrecognized arguments: --local-rank=1"}
      - {expect: error, log: "ValueError: Some specified arguments are not used by the HfArgumentParser: ['--local-rank=0']"}
      - {expect: nothing, log: "train.py: error: unrecognized arguments: --epoch 3\nfailed (exitcode: 2) local_rank: 0 (pid: 7)"}

  - id: nccl-not-built-in
    title: The program asks for NCCL, which this build of torch does not have
    severity: error
    cause: Only the GPU builds for Linux include NCCL. Those for Windows and macOS, and CPU builds, have gloo.
    impact: init_process_group fails.
    logs:
      - doesn't have NCCL built in
      - "module 'torch._C' has no attribute '_nccl_*'"
    follows: [cpu-only-build]
    remedies:
      - step: Use gloo. In Lightning, pass `strategy=DDPStrategy(process_group_backend="gloo")`.
        code: torch.distributed.init_process_group(backend="gloo")
      - step: With one GPU, turn off the program's distributed mode. For NCCL itself, use a CUDA build on Linux or in WSL 2.
    avoid: ["Installing NCCL apart. torch would have to be compiled with it."]
    sources: [torch/distributed/distributed_c10d.py in torch 2.14.1]
    examples:
      - {expect: error, log: "RuntimeError: Distributed package doesn't have NCCL built in"}
      - {expect: nothing, log: "UserWarning: PyTorch is not compiled with NCCL support"}

  - id: nccl-duplicate-gpu
    title: Two processes of one job are using the same GPU
    severity: error
    cause: >-
      NCCL needs a GPU for each rank. More processes were started than there are GPUs, or they talked before each had
      chosen its own, while all were still on cuda:0.
    impact: The first collective fails with "invalid usage".
    logs:
      - Duplicate GPU detected
      - Multiple Ranks are using the same GPU
      - rank * both on CUDA device
      - text: ["ncclInvalidUsage: This usually reflects invalid usage", "NCCL error in: ... invalid usage"]
        weight: likely
        decide: Whether the job prints "Duplicate GPU detected" when it is run with NCCL_DEBUG=WARN.
    evidence: ["This process can use {visible_gpus}"]
    remedies:
      - step: Start no more processes (`--nproc_per_node`) than there are GPUs. To share one GPU while debugging, use the gloo back end.
      - step: Have each process choose its own GPU before the first barrier, collective or DistributedDataParallel.
        code: torch.cuda.set_device(int(os.environ["LOCAL_RANK"]))
    avoid: ["NCCL_P2P_DISABLE and its like, or reinstalling NCCL. None changes which GPU a rank uses."]
    sources: [the messages in the NCCL of torch 1.11.0 and 2.14.1, torch/nn/parallel/distributed.py]
    examples:
      - {expect: error, log: "Duplicate GPU detected : rank 1 and rank 0 both on CUDA device 3b000"}
      - {expect: nothing, log: "NCCL INFO comm 0x55 rank 1 nranks 2 cudaDev 1 - Init COMPLETE"}

  - id: distributed-port-in-use
    title: The port on which the job's processes meet is taken
    severity: error
    cause: Every job uses port 29500 unless it is told another. A second job on the machine, or what is left of an earlier one, holds it.
    impact: The job does not start.
    logs:
      - {text: The server socket has failed to listen on any local network address, unless: [Permission denied, EACCES]}
      - "name: EADDRINUSE, message: address already in use"
      - text: "The server socket has failed to {bind to|listen on} ... Address already in use"
      - text: "RuntimeError: Address already in use"
      - text: Address already in use
        under: [TCPStore, init_process_group, torch/distributed/]
    remedies:
      - step: >-
          Choose another port: `torchrun --master_port=29501`, placed before the script's name;
          `accelerate launch --main_process_port 29501`; or MASTER_PORT=29501 without a launcher.
      - step: If an earlier run of yours holds it, `ss -ltnp` names the process to end.
    avoid: ["`killall python` on a shared machine.", "A random port in each process. All ranks must use the same one."]
    sources: [runs of init_process_group on a taken port under torch 1.11.0 and 2.13.0, torch/distributed/run.py]
    examples:
      - {expect: error, log: "DistNetworkError: The server socket has failed to listen on any local network address. port: 29500"}
      - {expect: nothing, log: "OSError: [Errno 98] Address already in use"}

  - id: distributed-launcher-missing
    title: A distributed script was started without a launcher
    severity: error
    cause: The script expects RANK, WORLD_SIZE, MASTER_ADDR and MASTER_PORT, which torchrun sets and plain `python` does not.
    impact: init_process_group fails.
    logs:
      - environment variable {RANK|WORLD_SIZE|MASTER_ADDR|MASTER_PORT} expected, but not set
      - "KeyError: 'LOCAL_RANK'"
      - "KeyError: 'WORLD_SIZE'"
      - {text: "KeyError: '{RANK|MASTER_ADDR|MASTER_PORT}'", under: &reading_a_variable ["{/os.py|frozen os>}', line *, in __getitem__"]}
      - text: "KeyError: '{SLURM_*|OMPI_COMM_*}'"
        under: *reading_a_variable
        remedies: [{step: "Start it with srun for a SLURM_ variable, or with mpirun for an OMPI_ one. Elsewhere, choose the script's other launcher, which is often torchrun."}]
      - text: "Default process group {has not been|is not} initialized"
        weight: likely
        severity: warning
        decide: Whether the script calls init_process_group when it has a launcher. If it never does, turn off its distributed parts, such as SyncBatchNorm.
    remedies:
      - step: Start it with `torchrun --standalone --nproc_per_node=1 SCRIPT`, or with as many processes as you have GPUs.
    avoid: ["Writing RANK=0 into a script that several processes run."]
    sources: [torch/distributed/rendezvous.py in torch 2.14.1]
    examples:
      - {expect: error, log: "ValueError: Error initializing torch.distributed using env:// rendezvous: environment variable RANK expected, but not set"}
      - {expect: nothing, log: "KeyError: 'rank'"}

  - id: distributed-network-unreachable
    title: The job's processes cannot reach each other
    severity: error
    cause: >-
      The address of the first machine is wrong, a firewall is in the way, or NCCL chose an interface that leads
      nowhere, such as Docker's.
    impact: The job hangs at its start, and then fails.
    logs:
      - text:
          - no socket interface found
          - "socketStartConnect: ... failed"
          - "socketPollConnect: ... {failed|returned}"
          - "NCCL WARN Call to connect ... {No route to host|Connection timed out|Network is unreachable}"
          - The client socket has timed out after
          - Timed out after * seconds waiting for clients
          - "{RendezvousTimeoutError|RendezvousConnectionError}"
          - Gloo connectFullMesh failed
        weight: fallback
      - {text: ["The client socket has failed to connect to ... No route to host"], weight: last, decide: "Whether the job went on after it."}
      - text: ["Unable to find address for: <interface>"]
        title: Gloo is told to use the network interface {log.interface}, which has no address here
        remedies: [{step: "Set GLOO_SOCKET_IFNAME to an interface that `ip -br addr` lists, or unset it. Some programs set it themselves."}]
      - text: ["ss1.ss_family == ss2.ss_family"]
        title: One process of the job has an IPv4 address, and another an IPv6 one
        remedies: [{step: "Set GLOO_SOCKET_IFNAME on every node to an interface with the same kind of address, and give MASTER_ADDR as such an address."}]
      - text: [Name or service not known]
        near: [rendezvous]
        weight: fallback
        title: A node cannot resolve the host name of the job's first machine
        remedies: [{step: "Give that machine's IP address in MASTER_ADDR or --rdzv-endpoint, or add its name to DNS or /etc/hosts on every node."}]
    remedies:
      - step: Look at the first machine's log. If its process died, that error is the cause.
      - step: >-
          Give every machine the same MASTER_ADDR, port and number of nodes. Set NCCL_SOCKET_IFNAME and
          GLOO_SOCKET_IFNAME to the interface that joins them (see `ip -br addr`), or to `lo` on one machine.
      - step: Allow all TCP ports between the machines. NCCL opens others besides MASTER_PORT.
    avoid: ["A longer time-out, which only delays the failure."]
    sources: ["NCCL's user guide: troubleshooting, networking issues", the messages in the libraries of torch 2.14.1]
    examples:
      - {expect: error, log: "bootstrap.cc:45 NCCL WARN Bootstrap : no socket interface found"}
      - {expect: nothing, log: "NCCL INFO NET/IB : No device found."}

  - id: nccl-peer-access-fails
    title: The GPUs cannot reach each other's memory directly
    severity: error
    cause: GeForce RTX 40 cards lack peer-to-peer transfers, and on other machines the PCI set-up (ACS, IOMMU) can block them.
    impact: Jobs on several GPUs fail or hang.
    logs:
      - text: peer access is not supported between these two devices
        weight: fallback
      - doesn't support faster communication broadband via P2P or IB
    remedies:
      - step: Set NCCL_P2P_DISABLE=1, so that the data goes through the host's memory. On RTX 40 cards, also set NCCL_IB_DISABLE=1.
      - step: On a server, ask the administrator to turn off ACS, which restores the faster path.
    avoid: ["Leaving these set on machines with NVLink or InfiniBand, where they slow every job."]
    sources: [github.com/NVIDIA/nccl/issues/199, accelerate/state.py]
    examples:
      - {expect: error, log: "NCCL WARN Cuda failure 'peer access is not supported between these two devices'"}
      - {expect: nothing, log: "NCCL INFO Could not enable P2P between dev 1(=81000) and dev 0(=41000)"}

  - id: nccl-timeout
    title: Some ranks waited in vain for the others
    severity: error
    cause: >-
      Every rank must make the same collective calls in the same order. One has died, skipped a call, or is busy with
      long work of its own; or the GPUs cannot reach each other.
    impact: After the time-out, all ranks are ended.
    logs:
      - text:
          - Watchdog caught collective operation timeout
          - milliseconds before timing out
          - Some NCCL operations have failed or timed out
          - ProcessGroupNCCL's watchdog got stuck
          - Timed out waiting *ms for {recv|send} operation to complete
        weight: fallback
    follows: [cuda-out-of-memory, host-out-of-memory, device-side-assert, shared-memory-too-small, nccl-peer-access-fails, distributed-network-unreachable]
    remedies:
      - step: Read each rank's log for an earlier error. The rank that reports the time-out is seldom the one at fault.
      - step: If it hangs at the very first collective, try NCCL_P2P_DISABLE=1, and run with NCCL_DEBUG=INFO to see the route.
      - step: >-
          If it hangs later, give all ranks the same number of batches, and keep collectives out of code that only
          rank 0 runs. TORCH_DISTRIBUTED_DEBUG=DETAIL reports calls that do not match.
      - step: Only if one rank really has long work, such as preparing data, allow more time.
        code: torch.distributed.init_process_group("nccl", timeout=datetime.timedelta(hours=2))
    avoid: ["A longer time-out as the first resort. Ranks that disagree wait for ever."]
    sources: [torch/distributed/distributed_c10d.py in torch 2.14.1, github.com/NVIDIA/nccl/issues/199]
    examples:
      - {expect: error, log: "[Rank 1] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=9, OpType=ALLREDUCE, Timeout(ms)=600000)"}
      - {expect: nothing, log: "requests.exceptions.ReadTimeout: Read timed out."}
