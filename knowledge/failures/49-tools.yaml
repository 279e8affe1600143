# The tools that fetch and start a project: git, Docker, apt and MPI's launcher.
format: 1
rules:
  - id: git-failed
    title: git could not fetch a repository that the program needs
    severity: warning
    cause: Installers, launchers and plug-in managers use git to fetch and update code.
    impact: The install or the update stops.
    logs:
      - says: ["destination path ... already exists and is not an empty directory"]
        title: git will not clone into a folder that has files
        remedies: [{step: "If an earlier, unfinished install left that folder, rename or remove it, and start again. If it is a whole clone, run `git pull` in it."}]
      - says: ["{local changes to the following files|untracked working tree files} would be overwritten"]
        title: git will not update files that were changed here
        remedies: [{step: "Put the changes aside with `git stash --include-untracked`, and update again. `git stash pop` brings them back."}]
      - says: ["{InvalidGitRepositoryError|CalledProcessError: Command '['git', ... exit status 128}"]
        title: The program runs git in a folder that may be no clone
        decide: Whether the folder has a .git in it.
        remedies: [{step: "Get the project with `git clone --recursive`. A downloaded ZIP has neither .git nor the submodules."}]
      - text: ["git {clone|fetch} ... did not run successfully", Git operation failed]
        weight: fallback
        instead_of: [source-build-failed]
        unless: [Permission denied (publickey, Could not resolve host, unable to access, Host key verification failed, "repository '... not found"]
        title: The installer could not fetch a requirement from git
        decide: git's own message, further up.
      - says: ["{failed to|couldn't|could not|unable to} clone"]
        near: [git, repo, repository, github.com]
        decide: git's own message.
    remedies:
      - step: Run `git clone` by hand, which shows the reason. Most often the network or a proxy is in the way, or an earlier attempt has left the folder.
    sources: [the message itself]
    examples:
      - {expect: warning, log: "RuntimeError: Couldn't clone Stable Diffusion.\nCommand: git clone"}
      - {expect: nothing, log: "Cloning into 'repositories/a'..."}

  - id: container-not-started
    title: The container's image cannot be fetched
    severity: error
    cause: The container runtime has stopped before the program could start.
    impact: The container is not built, or does not start.
    logs:
      - says: ["{manifest unknown|pull access denied|failed to resolve source metadata|failed to import docker image|failed to pull image}"]
        remedies: [{step: "Check the image's name and tag, and the network. Old tags of nvidia/cuda are deleted, so choose one that is still listed. A private image needs `docker login`, or credentials in the cluster's runtime."}]
      - says: ["{no matching manifest for|no match for platform in manifest}"]
        title: The image was not made for this machine's processor
        remedies: [{step: "Take a tag for this platform, or build the image here. `--platform linux/amd64` emulates the other processor, slowly and without a GPU."}]
      - says: ["{Cannot connect|permission denied while trying to connect} to the Docker {daemon|API}"]
        title: Docker's service is not running, or this user may not use it
        remedies: [{step: "Start the service, or Docker Desktop. If it runs, ask for membership of the docker group, which gives the rights of root, and log in again."}]
      - text: ["exec: ... nvidia-smi ... executable file not found"]
        weight: fallback
        title: The container has no nvidia-smi, which NVIDIA's runtime puts there
        remedies: [{step: "Start it with `--gpus all`, and leave `utility` in NVIDIA_DRIVER_CAPABILITIES."}]
      - says: ["OCI runtime create failed ... running hook"]
        title: A hook of the container runtime has failed, most often NVIDIA's
        decide: Whether the container starts without --gpus.
        remedies: [{step: "Check nvidia-smi on the host, and install the nvidia-container-toolkit that belongs to its driver; on a Jetson, JetPack's own."}]
      - says: ["process ... did not complete successfully"]
        severity: warning
        title: A step of the image's build has failed
        decide: That step's own output.
        remedies:
          - step: Build again with --progress=plain, and give envdoctor the full output.
          - step: If the Dockerfile once worked, something that it does not pin has changed. Pin the base image and the packages to releases from its time.
    remedies: [{step: "Check the image's name, and that Docker runs."}]
    sources: [the message itself]
    examples:
      - {expect: error, log: "Error response from daemon: manifest for a/b:1 not found: manifest unknown"}
      - {expect: nothing, log: "Status: Image is up to date for a/b:1"}

  - id: system-install-failed
    title: apt has no such package for this system
    severity: error
    cause: Its lists or keys are stale, or the instructions were written for another release of the system.
    impact: The install stops.
    logs:
      - says: ["E: {Unable to locate package|Package * has no installation candidate}"]
      - text: ["E: The repository ... {is not signed|is no longer signed|does not have a Release file|no longer has a Release file}"]
        weight: last
        title: apt refuses a repository, whose key has changed or which is gone
        remedies: [{step: "Install that repository's current key (for NVIDIA's, the package cuda-keyring), or remove it from /etc/apt/sources.list.d. In Docker, start from a newer image."}]
    remedies:
      - step: Run `apt-get update` first. If it is still absent, this release has it under another name, which `apt-cache search` shows. Another Python comes from conda or uv.
    sources: [the message itself]
    examples:
      - {expect: error, log: "E: Unable to locate package python3.7"}
      - {expect: nothing, log: "Unable to locate a config file, using the defaults"}

  - id: mpi-launch-failed
    title: MPI could not start the job's processes
    severity: error
    cause: mpirun refuses the job, or the MPI library is not the one that its launcher belongs to.
    impact: The job does not start.
    logs:
      - text: ["There are not enough slots available in the system"]
        weight: last
        title: The job asks MPI for more processes than it has slots
        remedies: [{step: "Start fewer, or give each host its slots (-H host:N), or pass --oversubscribe. Under Slurm, ask for that many tasks."}]
      - text: ["has detected an attempt to run as root"]
        weight: last
        title: mpirun refuses to run as root
        remedies: [{step: "Run as another user. In a container, pass --allow-run-as-root."}]
      - text: ["unrecognized argument {allow-run-as-root|mca|oversubscribe}"]
        weight: last
        title: The launcher passes options of Open MPI, and the mpirun on PATH is MPICH's or Intel's
        remedies: [{step: "Install Open MPI, and put it first on PATH. `mpirun --version` shows which one is found."}]
      - text: ["An error occurred in MPI_Init*", "OMPI was not built with SLURM's PMI support"]
        weight: last
        decide: MPI's own message above that line.
    remedies:
      - step: Use the mpirun of the MPI that the packages were built with, or rebuild mpi4py or Horovod against this one. Under srun, choose a PMI that `srun --mpi=list` shows.
      - step: If the program does not need MPI, start it with torchrun.
    sources: [the message itself]
    examples:
      - {expect: error, log: "There are not enough slots available in the system to satisfy the 4 slots that were requested"}
      - {expect: nothing, log: "4 slots are available"}
