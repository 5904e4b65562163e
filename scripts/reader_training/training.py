"""What both networks' training shares: the base model, the loop, and the export to int8 ONNX."""

import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

import torch
from huggingface_hub import snapshot_download
from onnxruntime.quantization import QuantType, quantize_dynamic
from tokenizers import Encoding, Tokenizer

from reader_training.encoder import PAD

READER = Path(__file__).resolve().parents[2] / "data/reader"

Batch = TypeVar("Batch")


def download(base: str) -> Path:
    return Path(snapshot_download(base, allow_patterns=["config.json", "model.safetensors", "tokenizer.json"]))


def run(model: torch.nn.Module, texts: Iterable[Encoding]) -> tuple[torch.Tensor, torch.Tensor]:
    """What the model makes of each piece, and which pieces are not padding."""
    ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(encoding.ids) for encoding in texts], True, PAD)
    # A processor without instructions for bfloat16 is many times slower with it than without.
    with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu.get_capabilities().get("avx512_bf16", False)):
        return model(ids).float(), ids != PAD


def train(
    model: torch.nn.Module,
    epochs: list[list[Batch]],
    loss_on: Callable[[Batch], torch.Tensor],
    rate: float,
) -> None:
    learning = [each for each in model.parameters() if each.requires_grad]
    optimiser = torch.optim.AdamW(learning, rate, fused=True)
    steps = sum(map(len, epochs))
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 80, 1 - step / steps))
    model.train()
    for number, epoch in enumerate(epochs, 1):
        total = 0.0
        for batch in epoch:
            loss = loss_on(batch)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(learning, 1.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
            total += loss.item()
        print(f"epoch {number} of {len(epochs)}: loss {total / len(epoch):.3f}", file=sys.stderr)


def export(model: torch.nn.Module, tokenizer: Tokenizer, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    # Weights in a file of their own are mapped, not copied, when loaded. ONNX would append to an old one.
    (folder / "model.onnx.data").unlink(missing_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        floats, sample = f"{scratch}/floats.onnx", torch.tensor([tokenizer.encode("a sample").ids])
        shape = {"input_names": ["ids"], "dynamic_axes": {"ids": {1: "pieces"}}}
        torch.onnx.export(model.eval(), (sample,), floats, dynamo=False, opset_version=17, **shape)
        # Seven bits keep processors without VNNI from overflowing, so that all give the same answers.
        quantize_dynamic(
            floats,
            folder / "model.onnx",
            weight_type=QuantType.QInt8,
            per_channel=True,
            reduce_range=True,
            use_external_data_format=True,
        )
    (folder / "model.onnx.data").chmod(0o644)
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
