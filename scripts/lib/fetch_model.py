"""Downloads a model from Hugging Face and saves it as a GGUF file for llama.cpp.

The converter that comes with llama.cpp needs PyTorch, which is several times larger than the models.
This one uses the same `gguf` library, and covers only XLM-RoBERTa encoders and SmolLM2.
"""

import argparse
import base64
import json
import tempfile
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401  Importing it lets NumPy read bfloat16 weights.
import numpy as np
from huggingface_hub import snapshot_download
from numpy.typing import NDArray
from safetensors import safe_open

Json = dict[str, Any]
Weights = NDArray[np.float32]

FILES = ["config.json", "model.safetensors", "*token*.json", "1_Pooling/config.json"]
ARCHITECTURES = {"xlm-roberta": gguf.MODEL_ARCH.BERT, "llama": gguf.MODEL_ARCH.LLAMA}


def read_json(path: Path) -> Json:
    content: Json = json.loads(path.read_bytes())
    return content


def add_tokens(writer: gguf.GGUFWriter, tokens: list[str], tokenizer: Json) -> None:
    special = {token["id"] for token in tokenizer["added_tokens"] if token["special"]}
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if index in special else gguf.TokenType.NORMAL for index in range(len(tokens))]
    )


def describe_encoder(writer: gguf.GGUFWriter, folder: Path, config: Json) -> None:
    writer.add_context_length(config["max_position_embeddings"] - first_position(config))
    writer.add_layer_norm_eps(config["layer_norm_eps"])
    writer.add_causal_attention(False)
    by_first_token = read_json(folder / "1_Pooling/config.json")["pooling_mode_cls_token"]
    writer.add_pooling_type(gguf.PoolingType.CLS if by_first_token else gguf.PoolingType.MEAN)

    tokenizer = read_json(folder / "tokenizer.json")
    vocabulary = tokenizer["model"]["vocab"]
    steps = tokenizer["normalizer"].get("normalizers", [tokenizer["normalizer"]])
    character_map = next(step["precompiled_charsmap"] for step in steps if step["type"] == "Precompiled")
    writer.add_tokenizer_model("t5")  # This is llama.cpp's name for a unigram tokenizer.
    add_tokens(writer, [token for token, _ in vocabulary], tokenizer)
    writer.add_token_scores([score for _, score in vocabulary])
    writer.add_token_type_count(config["type_vocab_size"])
    writer.add_precompiled_charsmap(base64.b64decode(character_map))
    writer.add_add_space_prefix(True)
    writer.add_remove_extra_whitespaces(True)


def describe_decoder(writer: gguf.GGUFWriter, folder: Path, config: Json) -> None:
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])

    tokenizer = read_json(folder / "tokenizer.json")
    vocabulary = tokenizer["model"]["vocab"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    add_tokens(writer, sorted(vocabulary, key=vocabulary.get), tokenizer)


def first_position(config: Json) -> int:
    """RoBERTa numbers positions from just after its padding token, and llama.cpp from zero."""
    return int(config["pad_token_id"]) + 1


def interleave(weights: Weights, heads: int) -> Weights:
    """Transformers rotates the two halves of a head against each other, and llama.cpp adjacent rows."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def add_weights(writer: gguf.GGUFWriter, folder: Path, config: Json) -> None:
    names = gguf.get_tensor_name_map(ARCHITECTURES[config["model_type"]], config["num_hidden_layers"])
    with safe_open(folder / "model.safetensors", framework="numpy") as file:
        for source in file.keys():  # noqa: SIM118  The file is not a dictionary.
            if source.startswith("pooler.") or source.endswith("position_ids"):
                continue
            name = names.get_name(source, try_suffixes=(".weight", ".bias"))
            if name is None:
                raise SystemExit(f"llama.cpp has no name for the tensor {source}.")
            weights: Weights = file.get_tensor(source).astype(np.float32)
            if name == "position_embd.weight":
                weights = weights[first_position(config) :]
            elif source.endswith("q_proj.weight"):
                weights = interleave(weights, config["num_attention_heads"])
            elif source.endswith("k_proj.weight"):
                weights = interleave(weights, config["num_key_value_heads"])

            # llama.cpp needs full precision in vectors. An encoder is small apart from its table of tokens,
            # and runs faster on short texts when its layers need no unpacking.
            if weights.ndim == 1 or (config["model_type"] == "xlm-roberta" and name != "token_embd.weight"):
                writer.add_tensor(name, weights)
            else:
                eight_bits = gguf.GGMLQuantizationType.Q8_0
                writer.add_tensor(name, gguf.quantize(weights, eight_bits), raw_dtype=eight_bits)


def convert(folder: Path, target: Path) -> None:
    config = read_json(folder / "config.json")
    architecture = ARCHITECTURES[config["model_type"]]
    is_encoder = architecture == gguf.MODEL_ARCH.BERT
    writer = gguf.GGUFWriter(target, gguf.MODEL_ARCH_NAMES[architecture])
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    (describe_encoder if is_encoder else describe_decoder)(writer, folder, config)
    special = gguf.SpecialVocab(folder, load_merges=not is_encoder, special_token_types=("bos", "eos", "unk", "pad"))
    special.add_special_token.update(bos=is_encoder, eos=is_encoder)
    special.add_to_gguf(writer)
    add_weights(writer, folder, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", help="the model's name on Hugging Face")
    parser.add_argument("target", type=Path, help="the GGUF file to write")
    arguments = parser.parse_args()
    arguments.target.parent.mkdir(parents=True, exist_ok=True)
    # The target appears only when it is whole, so an interrupted run is never taken for a finished one.
    with tempfile.TemporaryDirectory(dir=arguments.target.parent) as scratch:
        folder = Path(scratch)
        snapshot_download(arguments.repository, local_dir=folder, allow_patterns=FILES)
        convert(folder, folder / "model.gguf")
        (folder / "model.gguf").replace(arguments.target)


if __name__ == "__main__":
    main()
