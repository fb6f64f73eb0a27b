"""Time each method against a naive implementation of Zhou et al., on the same requests.

Both run on the GPU, if there is one.
"""

import json
import statistics
import subprocess
import time
from pathlib import Path

from benchmarks.measurement import MOTJUSTE_EXECUTABLE, read_peak_megabytes

SUGGEST_COMMAND = [MOTJUSTE_EXECUTABLE, "suggest"]
BASELINE_ITEM_COUNT = 20


def measure_baseline(model_directory, items):
    """Yield the milliseconds per item of float32 transformers, with one batch of 30 proposals."""
    import torch
    from transformers import AutoModelForMaskedLM, AutoTokenizer

    from motjuste.encoders.quantisation import choose_precision

    device = choose_precision("auto").device
    tokenizer = AutoTokenizer.from_pretrained(model_directory)
    model = AutoModelForMaskedLM.from_pretrained(model_directory, attn_implementation="eager")
    model.to(device).eval()
    for item in items:
        start_time = time.perf_counter()
        with torch.inference_mode():
            encoded = tokenizer(item.text, return_tensors="pt")
            input_ids, target_index = (
                encoded.input_ids.to(device),
                encoded.char_to_token(item.start),
            )
            embeddings = model.get_input_embeddings()(input_ids)
            embeddings[0, target_index] = torch.nn.functional.dropout(
                embeddings[0, target_index], 0.1
            )
            proposals = model(inputs_embeds=embeddings).logits[0, target_index].topk(30).indices
            model.base_model(input_ids, output_hidden_states=True, output_attentions=True)
            batch = input_ids.repeat(30, 1)
            batch[:, target_index] = proposals
            # item() synchronises with the GPU.
            model.base_model(batch, output_hidden_states=True).last_hidden_state.sum().item()
        yield 1000 * (time.perf_counter() - start_time)


def encode_request(item):
    """Return the JSON request for a SemDis item."""
    return json.dumps({name: getattr(item, name) for name in ("text", "start", "end")})


def measure_batched_requests(items, *options):
    """Send all requests together, so that a GPU can batch them. Return the mean milliseconds."""
    lines = "\n".join(map(encode_request, items)) + "\n"
    output = subprocess.check_output(
        [*SUGGEST_COMMAND, "--batch", "-", *options], input=lines, text=True
    )
    return statistics.mean(json.loads(line)["ms"] for line in output.splitlines())


def measure_sequential_requests(items, *options):
    """Send the requests one at a time.

    Return the milliseconds of each, the seconds from launch to the first reply, and peak memory in
    MB.
    """
    start_time = time.perf_counter()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*SUGGEST_COMMAND, "--batch", "-", *options], **pipes) as process:
        durations_ms, first_reply_seconds = [], None
        for item in items:
            print(encode_request(item), file=process.stdin, flush=True)
            durations_ms.append(json.loads(process.stdout.readline())["ms"])
            first_reply_seconds = first_reply_seconds or time.perf_counter() - start_time
        return durations_ms, first_reply_seconds, read_peak_megabytes(process.pid)


def add_arguments(parser):
    parser.add_argument("semdis_directory", type=Path)
    parser.add_argument("model", nargs="?", default="FacebookAI/xlm-roberta-base")


def run_benchmark(arguments):
    from motjuste.encoders.catalogue import locate_checkpoint
    from motjuste.evaluation.semdis import read_benchmark

    benchmark, model = read_benchmark(arguments.semdis_directory), arguments.model
    items, sampled_items = benchmark.items, benchmark.sample_items(BASELINE_ITEM_COUNT).items
    uncached_options = "--no-cache", "--model", model
    runs = {"hybrid": measure_sequential_requests(items, *uncached_options)}
    for method in "zhou", "validation", "espasa":
        runs[method] = measure_sequential_requests(
            sampled_items, *uncached_options, "--method", method
        )
    runs["hybrid, no encoder"] = measure_sequential_requests(items, "--no-cache", "--model", "none")
    measure_sequential_requests(sampled_items, "--model", model)
    runs["hybrid, cached"] = measure_sequential_requests(sampled_items, "--model", model)
    baseline_ms = statistics.median(
        measure_baseline(locate_checkpoint(model).directory, sampled_items)
    )
    print(f"{'':20}median ms   p95 ms   speed-up   first reply s   peak MB")
    print(f"{'plain Zhou':20}{baseline_ms:9.0f}")
    for name, (durations_ms, first_reply_seconds, peak_megabytes) in runs.items():
        median, p95 = statistics.median(durations_ms), statistics.quantiles(durations_ms, n=20)[-1]
        print(
            f"{name:20}{median:9.1f}{p95:9.1f}{baseline_ms / median:11.1f}"
            f"{first_reply_seconds:16.1f}{peak_megabytes:10}"
        )
    print(
        "hybrid, all sent at once: a mean of "
        f"{measure_batched_requests(items, *uncached_options):.1f} ms"
    )
