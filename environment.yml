# Everything that builds, checks and runs Skiff. `./dev` installs it in the user's cache folder.
name: skiff
channels:
  - conda-forge
dependencies:
  # V8 comes from libnode. Node also runs the bindings generator and the end-to-end tests.
  - nodejs=26.10
  - icu=78.3
  - simdutf=8.2
  - libcurl=8.23
  - libpsl=0.23
  - brotli=1.2
  - zlib=1.3
  - openssl=3.6
  - libboost-headers=1.91
  - libseccomp=2.6
  - libsqlite=3.54
  - expat=2.8
  - pcre2=10.47
  - harfbuzz=14.6
  - freetype=2.14
  - fontconfig=2.18
  - cairo=1.18
  - libjpeg-turbo=3
  - libwebp-base=1
  - cli11=2.7
  - libedit=3.1
  - spdlog=1.17
  # The compiler and clang-tidy share precompiled headers, so their versions must match.
  - clangxx=22.1.0
  - clang-tools=22.1.0
  - compiler-rt=22.1.0
  - cmake=4.4
  - ninja=1.13
  - ccache=4.14
  - mold=2.40
  - gtest=1.18
  - shellcheck=0.11
  # For the Python drivers and applications that the tests run.
  - python=3.13
  - ruff=0.16
