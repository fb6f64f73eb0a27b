"""Convert a schedule and runtime options to the arguments of the transformers Trainer."""

import math
from pathlib import Path
from typing import Any

import torch
from transformers import TrainingArguments

from motjuste.encoders.quantisation import choose_precision
from motjuste.errors import MotjusteError
from motjuste.training.energy import WATTS_PER_GPU, WATTS_PER_THREAD
from motjuste.training.schedule import RuntimeOptions, TrainingSchedule

# RoBERTa's optimiser.
_ADAM_ARGUMENTS: dict[str, Any] = {"adam_beta2": 0.98, "adam_epsilon": 1e-6, "weight_decay": 0.01}
_WARM_UP_FRACTION = 0.1
_LOGGING_INTERVAL_FRACTION = 0.05
# The other processes wait while the main process tokenises a large corpus.
_DDP_TIMEOUT_SECONDS = 6 * 3600


def build_trainer_arguments(
    schedule: TrainingSchedule, runtime_options: RuntimeOptions, checkpoint_directory: Path
) -> TrainingArguments:
    """Build the Trainer's arguments, accumulating gradients to `schedule.batch_size`."""
    on_cpu = choose_precision(runtime_options.device, exact=True).device == "cpu"
    try:
        arguments = TrainingArguments(
            str(checkpoint_directory),
            learning_rate=schedule.learning_rate,
            num_train_epochs=schedule.epochs,
            max_steps=schedule.steps or -1,
            warmup_steps=_WARM_UP_FRACTION,
            seed=schedule.seed,
            use_cpu=on_cpu,
            bf16=runtime_options.bf16,
            save_steps=runtime_options.save_every,
            save_total_limit=1,
            logging_steps=_LOGGING_INTERVAL_FRACTION,
            logging_nan_inf_filter=False,
            prediction_loss_only=True,
            remove_unused_columns=False,
            dataloader_pin_memory=False,
            ddp_find_unused_parameters=False,
            ddp_timeout=_DDP_TIMEOUT_SECONDS,
            disable_tqdm=True,
            report_to="none",
            **_ADAM_ARGUMENTS,
        )
    except ValueError as error:
        raise MotjusteError(
            "The device does not support these training options: {cause}", cause=error
        ) from error
    # The effective batch size is independent of the number of devices.
    examples_per_device = math.ceil(schedule.batch_size / _count_devices(arguments))
    arguments.gradient_accumulation_steps = math.ceil(
        examples_per_device / runtime_options.device_batch_size
    )
    micro_batch_size = math.ceil(examples_per_device / arguments.gradient_accumulation_steps)
    arguments.per_device_train_batch_size = arguments.per_device_eval_batch_size = micro_batch_size
    return arguments


def _count_devices(arguments: TrainingArguments) -> int:
    return int(arguments.world_size * max(1, arguments.n_gpu))


def estimate_watts(arguments: TrainingArguments) -> float:
    """Estimate the total power draw from the number of GPUs or CPU threads."""
    on_gpu = arguments.device.type == "cuda"
    watts_per_device = WATTS_PER_GPU if on_gpu else WATTS_PER_THREAD * torch.get_num_threads()
    return _count_devices(arguments) * watts_per_device
