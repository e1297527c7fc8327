# The book for conda, Binder and JupyterHub. Create it from this folder: conda env create -f environment.yml
name: rules-kit
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13  # Binder ignores a range.
  - anywidget>=0.9
  - click>=8.2
  - filelock>=3.16
  - fpdf2>=2.8.5
  - ipywidgets>=8.1
  - jinja2>=3.1
  - jupyter_server>=2.14
  - jupyterlab>=4.2
  - jupytext>=1.16
  - markdown-it-py>=3
  - matplotlib-base>=3.9
  - nbclient>=0.10
  - pillow>=10.3
  - pydantic>=2.10
  - pydantic-core>=2.27
  - pyspellchecker>=0.8
  - tomli-w>=1.0
  - tomlkit>=0.13
  - tornado>=6.4
  - traitlets>=5.14
  - voila>=0.5.10,<0.5.14
  - nbval
  - pytest
  - pytest-xdist
  - pip
  - pip:
      - lunr>=0.7
      - -e .
