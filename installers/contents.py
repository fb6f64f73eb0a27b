"""Select the modules, data files and libraries that the bundle includes and excludes."""

from collections.abc import Iterable
from fnmatch import fnmatch
from importlib.metadata import distribution
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files

from motjuste.encoders.catalogue import SUPPORTED_MODEL_TYPES
from product import PACKAGE_DIRECTORIES, REPOSITORY_ROOT

# LibreOffice runs this package, so the bundle holds its source files as data.
_EXTENSION_DIRECTORY = REPOSITORY_ROOT / "desktop" / "motjuste_libreoffice"

# A row of PyInstaller's tables: the path in the bundle, the source and the kind.
BundleEntry = tuple[str, str, str]

# transformers imports the last one with any tokenizer, and GPT-2's tokenizer is RoBERTa's too.
_INCLUDED_MODEL_PACKAGES = {
    "auto",
    *(entry_type.replace("-", "_") for entry_type in SUPPORTED_MODEL_TYPES),
    "gpt2",
    "encoder_decoder",
}
# Our pipeline is "xx"; spaCy imports the others to register their tokenizers.
_INCLUDED_SPACY_LANGUAGES = {"xx", "ja", "ko", "th", "vi", "zh"}

_EXCLUDED_MODULES = """
    IPython PIL _pytest hypothesis matplotlib mypy pandas pip pkg_resources py pytest setuptools
    wordfreq _distutils_hack tkinter curses readline hf_xet networkx pydantic.mypy
    pydantic.v1.mypy PySide6.QtNetwork PySide6.QtOpenGL spacy.tests srsly.tests thinc.tests
    thinc.mypy sympy.testing transformers.cli transformers.pipelines transformers.testing_utils
    torch._inductor.codegen torch._inductor.fx_passes torch._inductor.kernel
    torch._inductor.autoheuristic torch.testing._internal.common_methods_invocations
    torch.testing._internal.common_utils torch.testing._internal.opinfo torch.utils.benchmark
    torch.utils.hipify torch.utils.tensorboard
""".split()  # noqa: SIM905

_EXCLUDED_FILE_PATTERNS = """
    *.c *.cpp *.h *.hpp *.pxd *.pyx *.pyi */tests/* */direct_url.json hypothesis-*
    torch/test/* torch/include/* torch/share/* torch/bin/* torch/_inductor/codegen/*
    torch/_inductor/kernel/* *torchbind_test* *jitbackend_test* *backend_with_compiler*
    *aoti_custom_ops* */plugins/egldeviceintegrations/* */plugins/generic/*
    */plugins/xcbglintegrations/* */plugins/wayland-graphics-integration-*
    */plugins/imageformats/* */platforms/*eglfs* */platforms/*linuxfb* */platforms/*minimal*
    */platforms/*vkkhr* */platforms/*vnc* *virtualkeyboard* *Qt6EglF* *Qt6Network* *Qt6OpenGL*
    *opengl32sw.dll PySide6/*translations/*
""".split()  # noqa: SIM905
_REQUIRED_FILE_PATTERNS = ("torch/bin/torch_shm_manager", "*/imageformats/*qsvg*", "*/qtbase_fr.qm")

# Python's own libraries, whose versions differ between distributions, and the small ones of X11
# that desktops often lack. The others must be the system's: an older libxkbcommon cannot read a
# newer table of dead keys, and an older libstdc++ breaks the graphics drivers.
_BUNDLED_LINUX_LIBRARY_PREFIXES = (
    *("python", "bz2", "crypto.", "ffi", "lzma", "mpdec", "sqlite3", "ssl."),
    *("xcb-cursor", "xcb-icccm", "xcb-image", "xcb-keysyms", "xcb-render-util", "xcb-util"),
)


def list_hidden_imports() -> list[str]:
    """Return the dynamically imported modules: our subcommands, transformers' lazy modules."""
    directories = [
        (package, package.parent)
        for package in PACKAGE_DIRECTORIES
        if package != _EXTENSION_DIRECTORY
    ]
    models_directory = _get_package_directory("transformers") / "models"
    directories += [
        (models_directory / name, models_directory.parents[1])
        for name in sorted(_INCLUDED_MODEL_PACKAGES)
    ]
    modules = [
        ".".join(path.relative_to(import_root).with_suffix("").parts).removesuffix(".__init__")
        for directory, import_root in directories
        for path in sorted(directory.rglob("*.py"))
        # Templates from which transformers generates its models.
        if not path.name.startswith("modular_")
    ]
    return [*modules, "sentencepiece.sentencepiece_model_pb2"]


def list_excluded_modules() -> list[str]:
    """Return the modules to exclude, with the unused models and spaCy languages."""
    models = [
        f"transformers.models.{directory.name}" for directory in _list_excluded_model_directories()
    ]
    languages = [
        f"spacy.lang.{path.parent.name}"
        for path in _get_package_directory("spacy").glob("lang/*/__init__.py")
        if path.parent.name not in _INCLUDED_SPACY_LANGUAGES
    ]
    return [*_EXCLUDED_MODULES, *models, *languages]


def list_data_files() -> list[tuple[str, str]]:
    """Return each data file's source path and its destination directory in the bundle."""
    project_files = [
        (str(path), str(path.parent.relative_to(package.parent)))
        for package in PACKAGE_DIRECTORIES
        for path in sorted(package.rglob("*"))
        if path.is_file() and path.suffix not in (".py", ".pyc", ".ts")
    ]
    manual_directory = REPOSITORY_ROOT / "docs"
    project_files += [
        (str(path), str("motjuste_resources/manual" / path.parent.relative_to(manual_directory)))
        for path in sorted(manual_directory.rglob("*.*"))
    ]
    project_files += [
        (str(path), _EXTENSION_DIRECTORY.name) for path in sorted(_EXTENSION_DIRECTORY.glob("*.py"))
    ]
    # transformers looks for RoBERTa's tokenizer in the package of every model that shares it, so
    # the other packages have to exist, though empty.
    model_package_stubs = [
        (str(directory / "__init__.py"), f"transformers/models/{directory.name}")
        for directory in _list_excluded_model_directories()
    ]
    # transformers needs the kernels package, with its data files, to load any model.
    return [*project_files, *model_package_stubs, *collect_data_files("kernels")]


def exclude_system_libraries(entries: list[BundleEntry]) -> list[BundleEntry]:
    """Return `entries` without the Linux libraries that the user's system must provide.

    A wheel's libraries are in its subdirectories; the build machine's are at the bundle's root.
    """
    system_libraries = {
        path
        for path, _, entry_type in entries
        if entry_type == "BINARY"
        and "/" not in path
        and not path.removeprefix("lib").startswith(_BUNDLED_LINUX_LIBRARY_PREFIXES)
    }
    # The source of a symbolic link is its target path.
    return [entry for entry in entries if system_libraries.isdisjoint(entry[:2])]


def refresh_project_notices(entries: Iterable[BundleEntry]) -> list[BundleEntry]:
    """Return `entries` with LICENSE and NOTICE taken from the repository.

    An editable install's metadata has stale copies, made when it was installed.
    """
    return [
        (path, str(REPOSITORY_ROOT / Path(path).name), entry_type)
        if Path(path).match("motjuste-*.dist-info/licenses/*")
        else (path, source, entry_type)
        for path, source, entry_type in entries
    ]


def exclude_unused_files(entries: Iterable[BundleEntry]) -> list[BundleEntry]:
    """Return `entries` without the files that match `_EXCLUDED_FILE_PATTERNS`.

    Those that match `_REQUIRED_FILE_PATTERNS` are always included.
    """
    return [entry for entry in entries if _is_required_file(Path(entry[0]).as_posix())]


def _is_required_file(path: str) -> bool:
    is_excluded = any(fnmatch(path, pattern) for pattern in _EXCLUDED_FILE_PATTERNS)
    return not is_excluded or any(fnmatch(path, pattern) for pattern in _REQUIRED_FILE_PATTERNS)


def _get_package_directory(package: str) -> Path:
    return Path(str(distribution(package).locate_file(package)))


def _list_excluded_model_directories() -> list[Path]:
    init_paths = sorted(_get_package_directory("transformers").glob("models/*/__init__.py"))
    return [path.parent for path in init_paths if path.parent.name not in _INCLUDED_MODEL_PACKAGES]
