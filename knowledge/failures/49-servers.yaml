# Ports, servers and downloads.
format: 1
rules:
  - id: port-in-use
    title: The port that the program wants to serve on is taken
    severity: error
    cause: Another program holds it, often an earlier run of the same one.
    impact: The server does not start.
    logs:
      - text: ["error while attempting to bind on address", "Cannot find empty port in range", "[Errno {48|98}] Address already in use", "Only one usage of each socket address", "{port|_port} ... {is already in use|is used by a process already|is already allocated}"]
        unless: [cannot assign requested address]
        weight: general
    remedies: [{step: "Stop the other process, or choose another port, as with --port."}]
    sources: [the message itself]
    examples:
      - {expect: error, log: "OSError: [Errno 98] Address already in use"}
      - {expect: nothing, log: "Running on local URL: http://127.0.0.1:7860"}

  - id: local-server-unreachable
    title: Nothing answers at the address that the program calls
    severity: warning
    cause: The program is a client of a server, which has not started, has failed, or listens on another port.
    impact: The request fails.
    logs:
      - text: ["{Connection refused|Connect call failed|actively refused it|All connection attempts failed|Max retries exceeded with url}"]
        near: [localhost, 127.0.0.1, "host='0.0.0.0'", httpx.ConnectError]
        unless: [NCCL, c10d, gloo, ProxyError, Cannot connect to proxy, ignoring error]
        weight: last
        decide: &running Whether that server is running. Its own log tells why not.
      - says: ["{Connection refused|ConnectionRefusedError|actively refused it}"]
        unless: [Unable to init server, ignoring error]  # the first is GTK's, without a display
        decide: *running
      - text: ["ssh: connect to host ... {Connection refused|Cannot assign requested address}"]
        weight: fallback
        title: The launcher starts its ranks over SSH, and that host has no SSH server on that port
        remedies: [{step: "Start sshd on every node or in every container, or give the launcher the port that it listens on."}]
      - text: [Host key verification failed]
        unless: [Could not read from remote repository]
        weight: fallback
        title: SSH does not know the other host's key, and cannot ask
        remedies: [{step: "Connect once by hand with ssh, and check and accept its key."}]
      - text: ["ssh: Could not resolve hostname"]
        unless: [github.com, gitlab.com, huggingface.co]
        weight: fallback
        title: The launcher starts its ranks over SSH, and a node's name does not resolve
        remedies: [{step: "Correct the name in the host file, or add it to DNS or /etc/hosts. In Kubernetes, wait until the workers' pods are ready."}]
      - &no_json
        text: ["JSONDecodeError: Expecting value: line 1 column 1"]
        raised_in: [requests/models.py, httpx/_models.py]
        weight: last
        title: A request was answered with something other than JSON
        decide: The answer's status and text. A proxy, a login page and a server that has failed all send a page.
        remedies: [{step: "For a server on this machine, set NO_PROXY=localhost,127.0.0.1, or switch the proxy or VPN off. Otherwise check the address, the login and the server's own log."}]
      - {<<: *no_json, text: ["{Something went wrong|Error} Expecting value: line 1 column 1"], raised_in: [], unless: [JSONDecodeError]}  # as Gradio's page shows it
      - text: ["<Response [{403|502|503|504}]>", "{502 Bad Gateway|503 Service Unavailable|504 Gateway Time*}"]
        near: ["{running on|for url} http://{127.0.0.1|localhost|0.0.0.0}"]
        weight: last
        title: A proxy may be answering the program's requests to its own machine
        decide: Whether HTTP_PROXY, HTTPS_PROXY or ALL_PROXY is set.
        remedies: [{step: "Set NO_PROXY=localhost,127.0.0.1,0.0.0.0, or unset the proxy variables."}]
    remedies:
      - step: Start the server first, and wait until it is listening. Check that the client has its host and port.
      - step: In a container, localhost is the container itself. Give the host's or the other container's name.
    sources: [the message itself]
    examples:
      - {expect: warning, log: "ConnectionError: HTTPConnectionPool(host='localhost', port=80): [Errno 111] Connection refused"}
      - {expect: nothing, log: "Uvicorn running on http://127.0.0.1:8000"}

  - id: download-failed
    title: A download failed, because the network could not be reached
    severity: error
    cause: The server cannot be reached, as behind a proxy or a firewall, or it does not hand out the file.
    impact: The install stops, or the model is not fetched.
    packages: ["{log.built}"]
    logs:
      - text: &unreachable
          - Temporary failure {in name resolution|resolving}
          - Failed to establish a new connection
          - Remote end closed connection without response
          - "{Could not resolve host|Name or service not known|getaddrinfo failed|Network is unreachable}"
          - "urlopen error {[Errno ...|[WinError ...|timed out|EOF occurred}"
          - "{ReadTimeoutError|ConnectTimeoutError|Cannot connect to proxy}"
          - "fatal: unable to access"
          - "Download error on ... Some packages may not be found"
          - Failed to download distribution due to network timeout
          - "{CondaHTTPError: HTTP 000|error sending request for url|error decoding response body}"
          - "We couldn't connect to ... to load"
          - model is not cached locally and an error occurred while trying to fetch metadata
          - "cannot find the requested files in the {local cache|disk cache|cached path}"
        near: [Guessing wheel URL]
        title: The build script of {log.built} could not download its ready-made wheel
        remedies: [{step: "Get the .whl file from the address after \"Guessing wheel URL\" in another way, or through a proxy, and install that file."}]
        instead_of: [no-matching-torch-wheel]
      - text: ["CERTIFICATE_VERIFY_FAILED", "SSL certificate problem"]
        title: A download failed, because the server's certificate was not trusted
        weight: general
        remedies:
          - step: >-
              Behind a proxy that inspects traffic, point SSL_CERT_FILE and REQUESTS_CA_BUNDLE at your organisation's certificates.
              On macOS, run "Install Certificates.command" in Python's folder. Otherwise upgrade certifi.
        avoid: [Switching verification off.]
      - text: *unreachable
        unless: [localhost, "host='{127.0.0.1|0.0.0.0}'", NCCL, c10d, rendezvous, "ssh: Could not resolve hostname"]
        check: was-not-retried
        weight: general
        instead_of: [stated-requirement-unmet]
      - {text: "ssh: Could not resolve hostname {github.com|gitlab.com|huggingface.co}", weight: general}
      - text: ["{GatedRepoError|Cannot access gated repo|You are trying to access a gated repo}"]
        title: The model is gated, and this login has no access to it
        remedies: [{step: "Accept the model's terms on its page, and log in with a token of that account (`hf auth login`, or HF_TOKEN)."}]
      - text: ["{401|403} Client Error ... for url: https://huggingface.co/"]
        unless: [is not a local folder and is not a valid model identifier]
        weight: fallback
        title: The Hub refuses this login the repository
        remedies: [{step: "Check the repository's name. If it is gated or private, accept its terms, and log in with a token that may read it (`hf auth login`, or HF_TOKEN)."}]
      - text: ["{429|500|502|503|504} {Client|Server} Error ... for url: https://", "HTTP Error *: rate limit exceeded"]
        weight: fallback
        title: The server is overloaded or down, or limits how often it is asked
        impact: The request fails.
        decide: Whether it fails again later. A 500 that stays may come from this very request.
        remedies: [{step: "Try again later. For the Hub, log in, or download the files once and set HF_HUB_OFFLINE=1. For torch.hub, set GITHUB_TOKEN, or pass skip_validation=True."}]
      - text: ["outgoing traffic has been disabled", "offline mode is enabled"]
        near: [LocalEntryNotFoundError, OfflineModeIsEnabled, ConnectionError, OSError, ValueError]
        weight: general
        title: The model is not in the cache, and downloads are switched off
        remedies: [{step: "Download it once with the network on: unset HF_HUB_OFFLINE and TRANSFORMERS_OFFLINE, and pass no local_files_only. Some programs go offline by themselves when the Hub cannot be reached."}]
      - text: ["Couldn't find cache for * ... for config"]
        weight: fallback
        title: datasets could not load the data set from the Hub, and its cache lacks this configuration
        decide: The notice further up, which tells why the Hub was not used.
        remedies: [{step: "Check the network, the proxy and HF_ENDPOINT, unset HF_HUB_OFFLINE, and load it again. A data set with a loading script needs datasets<4."}]
      - text: ["Couldn't find file at https://... {/datasets/|/resolve/}... .py"]
        weight: fallback
        title: The installed datasets looks for a loading script that is not there
        packages: [datasets]
        decide: Whether the data set's name is right.
        remedies: [{step: "Upgrade datasets. Old releases know only the data sets of their time, and cannot read one that has no script."}]
      - text: ["doesn't exist on the Hugging Face Hub either"]
        weight: fallback
        severity: warning
        title: The metric or data set is neither a file here nor to be had from the Hub
        decide: Whether the name is right. A Hub that cannot be reached gives the same message.
        remedies: [{step: "Check the network, the proxy and HF_ENDPOINT, and upgrade evaluate or datasets. Or download its folder elsewhere, and give the local path."}]
      - text:
          - "is not a local folder and is not a valid model identifier"
          - "make sure you don't have a local directory with the same name"
          - "{Can't load tokenizer|Can't load config|Can't load the model|Can't load the configuration|Can't load feature extractor|Can't load image processor} {for|of} '"
          - "Repo id must be in the form"
          - "Repo id must use alphanumeric chars"
          - "does not appear to have a file named"
        check: was-not-retried
        weight: fallback
        severity: warning
        title: The model is neither a complete folder here nor to be had from the Hub
        decide: Whether the name is meant as a path. A path that does not exist is taken for a name on the Hub.
        remedies:
          - step: For a local model, correct the path, and download all of the model's files into that folder.
          - step: For one on the Hub, check its name, which may have moved, and the network or HF_ENDPOINT. A private one needs a login.
      - text: "no file named ... found in directory"
        check: was-not-retried
        weight: fallback
        severity: warning
        title: The model's folder holds no weights that this loader reads
        decide: Which files the folder has.
        remedies:
          - step: If the weights are not there, download all of the model's files into that folder.
          - step: If they are .safetensors, install safetensors and upgrade the library. Quantised ones, such as GPTQ or GGUF, need their own loader.
      - text: ["{Connection aborted|Connection broken}... {Connection reset by peer|IncompleteRead|ConnectionResetError}", "{error: RPC failed|fatal: early EOF}", "ContentTooShortError", "CAS service error"]
        unless: [localhost, 127.0.0.1, NCCL, c10d]
        weight: fallback
        title: The connection broke during a download
      - text: ["SSL: {WRONG_VERSION_NUMBER|UNEXPECTED_EOF_WHILE_READING}", "EOF occurred in violation of protocol", "check_hostname requires server_hostname"]
        weight: fallback
        title: A secure connection could not be set up, most often because of a proxy
        remedies: [{step: "Begin the address in HTTPS_PROXY with http:// and not https://, or switch the proxy off. If a firewall blocks the server, use a mirror."}]
      - text: ["urllib.error.HTTPError: HTTP Error {403|404|410}"]
        under: ["{download*|urlretrieve|load_state_dict_from_url}"]
        weight: fallback
        title: The file is no longer at the address that the code downloads it from, or is not public
        remedies: [{step: "Upgrade the package or project, which may have a new address. Or download the file by hand from where its README says, and give the local path."}]
      - text: ["{Failed to retrieve file url|Cannot retrieve the public link of the file|Too many users have viewed or downloaded this file}"]
        weight: fallback
        title: Google Drive does not hand out the file
        remedies: [{step: "Upgrade gdown. If the file's quota is used up, download it in a browser, or try again in a day."}]
      - text: ["git@*: Permission denied (publickey", "Host key verification failed ... Could not read from remote repository"]
        instead_of: [no-matching-release]
        title: git uses SSH, which is not set up for that host on this machine
        remedies: [{step: "For a public repository, write its https:// address in the command, the requirements or .gitmodules. Otherwise add your SSH key to your account."}]
      - text: ["fatal: could not read Username for"]
        weight: fallback
        title: The git repository is private, gated or gone, so git asks for a login
        remedies: [{step: "Check its address. If it is private or gated, log in with a token that may read it."}]
      - text: ["fatal: unable to connect to github.com", "The unauthenticated git protocol on port 9418 is no longer supported"]
        title: The address begins with git://, which GitHub has not served since 2022
        remedies: [{step: "Write https:// for git:// in the command, the requirements or .gitmodules."}]
      - text: ["fatal: repository '... not found"]
        weight: general
        title: The git repository has been removed or renamed, or is private
        remedies: [{step: "Update the project, which may have a new address, or correct it to a copy that you trust. For a private one, log in."}]
      - text: ["This repository {is over its data quota|exceeded its LFS budget}"]
        title: The repository's Git LFS quota is used up
        remedies: [{step: "Clone with GIT_LFS_SKIP_SMUDGE=1, and download the large files from another place that the project names."}]
      - text: ["HTTP error <status> while getting"]
        weight: general
        title: The index answered with status {log.status} for a file that it lists
        remedies: [{step: "If the index is a mirror, try again later, or take another index with --index-url; `pip config list` shows the one in use. If the address is in the requirements, correct it there."}]
      - text: ["fatal: unable to access ... Failed to connect to {127.0.0.1|localhost} port"]
        instead_of: [local-server-unreachable]
        title: git goes through a proxy on this machine, which is not running
        remedies: [{step: "Start the proxy, or remove it from git's settings (http.proxy, https.proxy) and from HTTPS_PROXY."}]
      - says: ["{no token found|Token is required|Invalid user token|private or gated|Repository Not Found for url|doesn't exist on the Hub or cannot be accessed}"]
        severity: warning
        title: The Hub needs a login for that repository, or has none of that name
        decide: Whether its page opens in a browser.
        remedies: [{step: "Check its name. If it is gated or private, accept its terms, and log in with a token that may read it (`hf auth login`, or HF_TOKEN)."}]
      - says: ["{request failed|download} ... {https|http}://... status code {301|302|403|404|410}"]
        severity: warning
        title: The file is no longer at the address that the code downloads it from
        decide: Whether that address opens in a browser.
        packages: ["{log.package}"]
        remedies: [{step: "Upgrade the package or project that asks for it, which may have a new address. Or download the file by hand, and give the local path."}]
      - says: ["error occurred while downloading using hf_transfer"]
        title: The fast downloader hf_transfer has failed, and does not retry
        remedies: [{step: "Set HF_HUB_ENABLE_HF_TRANSFER=0, and download again."}]
      - says: ["{NonMatchingChecksumError|NonMatchingSplitsSizesError}"]
        severity: warning
        title: A data set's files are not those that its description lists
        decide: Whether the download was cut, or the data set has changed.
        remedies: [{step: "Upgrade datasets, and load it once with download_mode=\"force_redownload\"."}]
      - says: ["{failed to download|failed downloading|download failed|could not download|couldn't download|unable to download|error downloading|error while downloading|download error|Couldn't reach}"]
        severity: warning
        unless: ["failed for * of"]
        title: A download has failed
        decide: Whether its address opens in a browser on that machine. If the file has moved, update the project.
      - text: ["THESE PACKAGES DO NOT MATCH THE HASHES"]
        title: A downloaded package does not match its checksum
        remedies: [{step: "The download was probably cut. Repeat the install with --no-cache-dir, on a steady connection."}]
    remedies:
      - step: Check the connection, and set HTTPS_PROXY if the network needs a proxy. Then try again.
      - step: Or download the files elsewhere, or from a mirror, and give their local path.
    avoid: ["Changing versions. The installer reports an index that it cannot reach as having no matching release."]
    sources: [the message itself]
    examples:
      - {expect: error, log: "urllib.error.URLError: <urlopen error [Errno -3] Temporary failure in name resolution>"}
      - {expect: nothing, log: "ConnectionError: HTTPConnectionPool(host='localhost', port=80): Failed to establish a new connection"}

  - id: connection-failed
    title: The program gets no answer from another machine or process
    severity: warning
    cause: The other side is down, or a firewall, a proxy or a wrong address is in the way.
    impact: The request fails.
    logs:
      - says: ["Could not create share link"]
        title: Gradio cannot reach its share server
        impact: There is no public link. The local address still works.
        remedies: [{step: "Open the local address, or pass share=False. For a public link, let the firewall, the proxy and the virus scanner allow Gradio's frpc."}]
      - says: ["{Bad Gateway|Service Unavailable|Gateway Timeout|Gateway Time-out|status code 502|status code 503|status code 504|Error code 52*}"]
        title: The server behind that address is down, or a proxy answers in its place
        decide: Whether HTTP_PROXY, HTTPS_PROXY or a VPN is on.
        remedies: [{step: "Try again later. For a server of your own, read its log, and keep the proxy out of the way with NO_PROXY."}]
      - says: ["{failed to start|did not start|did not come up|did not respond|not ready} {in|within|after} * {seconds|s|sec|minutes}"]
        title: A helper process or a server did not come up in time
        impact: The program gives up on it.
        decide: That process's own log.
        remedies: [{step: "If it waits for other machines, check their addresses, the proxy and the firewall. If it is only slow, raise the program's timeout."}]
      - {text: ["{TimeoutError|socket.timeout}: timed out"], under: [create_connection], weight: last, decide: &answers "Whether that address answers from this machine, as with curl."}
      - says: ["{WinError 10013|WinError 10049|[Errno 99] Cannot assign requested address}"]
        title: The system does not let the program use that address or port
        decide: Whether the address is one of this machine's.
        remedies: [{step: "Listen on 127.0.0.1 or 0.0.0.0, and on another port. Windows reserves some ports, and a container may have no IPv6."}]
      - says:
          - >-
            {failed to connect to|cannot connect to|could not connect to|couldn't connect to|unable to connect to|ConnectionError|APIConnectionError|ConnectError|ClientConnectorError|Connection errored out|ConnectTimeout|ReadTimeout|Read timed out|Connection timed out|i/o timeout|Socket Timeout|Max retries exceeded|MaxRetryError|No route to host|WinError 10060|socket.gaierror|WSServerHandshakeError|bootstrap failed}
        unless: [X server, to display]
        weight: guess
        decide: *answers
    remedies:
      - step: Check the network, the address and the port, and that no firewall is in the way. Set HTTPS_PROXY if the network needs a proxy, and then try again.
      - step: If the other side is a server or a peer of your own, check that it is running, and read its log.
      - step: If the program was downloading, get the files elsewhere or from a mirror, and give their local path. For the Hub, HF_HUB_OFFLINE=1 then keeps it off the network.
    sources: [the message itself]
    examples:
      - {expect: warning, log: "aiohttp.client_exceptions.ClientConnectorError: Cannot connect to host example.org:443"}
      - {expect: nothing, log: "WARNING: failed to connect, retrying in 2 s"}
