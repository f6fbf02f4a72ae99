name: Cubicle
description: Run a command or a skill in an isolated desktop on a Linux runner, and keep the trace.
branding:
  icon: monitor
  color: blue

inputs:
  run:
    description: A bash script to run in the computer, in /workspace. With a skill, it runs first.
    default: ""
  skill:
    description: The folder or zip of a skill to replay.
    default: ""
  procedure:
    description: The skill's procedure.
    default: main
  inputs:
    description: The skill's inputs, one NAME=value on each line.
    default: ""
  template:
    description: desktop, or headless.
    default: desktop
  network:
    description: What the computer may reach. on, off, or hosts joined by commas.
    default: "on"
  copy-in:
    description: A folder of the runner's whose contents are copied to /workspace first.
    default: ""
  copy-out:
    description: A file or folder in the computer to keep with the trace.
    default: ""
  artifact:
    description: The name of the artifact.
    default: cubicle-trace

outputs:
  results:
    description: The runner's folder that holds trace.html, and in files/ what was copied out.
    value: ${{ steps.job.outputs.results }}

runs:
  using: composite
  steps:
    # setup-go changes the PATH for the rest of the job. Any Go since 1.21 fetches the version that go.mod names.
    - name: Look for Go
      id: go
      shell: bash
      run: if GOTOOLCHAIN=auto go -C "$GITHUB_ACTION_PATH" version; then echo found=true >>"$GITHUB_OUTPUT"; fi
    - uses: actions/setup-go@v6
      if: steps.go.outputs.found != 'true'
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false
    - name: Build Cubicle
      shell: bash
      env:
        CGO_ENABLED: "0"
        GOTOOLCHAIN: auto
      run: go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -o "$RUNNER_TEMP/cubicle-action/cubicle" ./cmd/cubicle
    - name: Run it in a computer
      id: job
      shell: bash
      env:
        INPUT_RUN: ${{ inputs.run }}
        INPUT_SKILL: ${{ inputs.skill }}
        INPUT_PROCEDURE: ${{ inputs.procedure }}
        INPUT_INPUTS: ${{ inputs.inputs }}
        INPUT_TEMPLATE: ${{ inputs.template }}
        INPUT_NETWORK: ${{ inputs.network }}
        INPUT_COPY_IN: ${{ inputs.copy-in }}
        INPUT_COPY_OUT: ${{ inputs.copy-out }}
      run: '"$GITHUB_ACTION_PATH/packaging/action.sh" "$RUNNER_TEMP/cubicle-action/cubicle"'
    - uses: actions/upload-artifact@v7
      if: always() && steps.job.outputs.results != ''
      with:
        name: ${{ inputs.artifact }}
        path: ${{ steps.job.outputs.results }}
        include-hidden-files: true
