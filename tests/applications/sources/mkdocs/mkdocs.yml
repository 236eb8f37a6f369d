site_name: Harbour guide
theme:
  name: material
  font: false
  features: [navigation.footer, content.code.copy]
markdown_extensions: [admonition, pymdownx.details, pymdownx.superfences, {pymdownx.tabbed: {alternate_style: true}}]
