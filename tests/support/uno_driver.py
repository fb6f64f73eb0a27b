"""Drive a running LibreOffice through UNO. Runs in the system's Python, which has `uno`.

Each input line is `[method, arguments]`, for a method of `WriterDriver`. Each output line is
`{"result": ...}` or `{"error": traceback}`.
"""

import json
import sys
import time
import traceback
from contextlib import suppress

import uno
import unohelper
from com.sun.star.beans import PropertyValue, XPropertySet
from com.sun.star.connection import NoConnectException
from com.sun.star.container import XIndexContainer
from com.sun.star.lang import DisposedException, XMultiServiceFactory
from com.sun.star.task import XInteractionHandler
from com.sun.star.ucb import XCommandEnvironment
from com.sun.star.ui import ContextMenuExecuteEvent

CONNECTION_TIMEOUT_SECONDS = 120


class MenuNode(unohelper.Base, XIndexContainer, XMultiServiceFactory, XPropertySet):
    """Record a context menu or one of its items, since a headless Writer cannot open one."""

    def __init__(self):
        self.children, self.properties = [], {}

    def createInstance(self, _service_name):
        return MenuNode()

    def insertByIndex(self, index, child):
        self.children.insert(index, child)

    def getPropertySetInfo(self):
        return None

    def setPropertyValue(self, name, value):
        self.properties[name] = value

    def getPropertyValue(self, name):
        return self.properties.get(name)

    def getCount(self):
        return len(self.children)

    def getByIndex(self, index):
        return self.children[index]


def list_menu_items(container):
    """Return the text and the command URL of each item, depth first, without separators."""
    items = []
    for index in range(container.getCount()):
        get_property = container.getByIndex(index).getPropertyValue
        if get_property("Text"):
            items.append((get_property("Text"), get_property("CommandURL")))
        if get_property("SubContainer"):
            items += list_menu_items(get_property("SubContainer"))
    return items


class ApprovingEnvironment(unohelper.Base, XCommandEnvironment, XInteractionHandler):
    """Answer OK when the Extension Manager asks whether to install."""

    def getInteractionHandler(self):
        return self

    def getProgressHandler(self):
        return None

    def handle(self, request):
        approval_type = uno.getTypeByName("com.sun.star.task.XInteractionApprove")
        for continuation in request.getContinuations():
            if continuation.queryInterface(approval_type):
                continuation.select()


def build_properties(**values):
    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())


def connect(pipe_name):
    local_services = uno.getComponentContext().ServiceManager
    resolver = local_services.createInstance("com.sun.star.bridge.UnoUrlResolver")
    deadline = time.monotonic() + CONNECTION_TIMEOUT_SECONDS
    while True:
        try:
            return resolver.resolve(f"uno:pipe,name={pipe_name};urp;StarOffice.ComponentContext")
        except NoConnectException:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)


class WriterDriver:
    """A user's actions on one Writer document."""

    def __init__(self, context):
        self.create_service = context.ServiceManager.createInstance
        self.desktop = self.create_service("com.sun.star.frame.Desktop")
        self.extension_manager = context.getByName(
            "/singletons/com.sun.star.deployment.ExtensionManager"
        )
        self.document = None

    def install_extension(self, path):
        url = uno.systemPathToFileUrl(path)
        self.extension_manager.addExtension(url, (), "user", None, ApprovingEnvironment())

    def open_document(self, path, is_read_only=False):
        previous_document = self.document
        self.document = self.desktop.loadComponentFromURL(
            uno.systemPathToFileUrl(path), "_blank", 0, build_properties(ReadOnly=is_read_only)
        )
        if previous_document:
            previous_document.close(True)

    def save_document(self, path):
        self.document.storeToURL(uno.systemPathToFileUrl(path), ())

    def set_property(self, name, value):
        self.document.setPropertyValue(name, value)

    def find_text(self, text):
        descriptor = self.document.createSearchDescriptor()
        descriptor.SearchString, descriptor.SearchCaseSensitive = text, True
        return self.document.findFirst(descriptor)

    def select_text(self, text):
        self.document.CurrentController.select(self.find_text(text))

    def move_caret_before(self, text):
        self.document.CurrentController.select(self.find_text(text).getStart())

    def replace_text(self, old_text, new_text):
        self.find_text(old_text).setString(new_text)

    def protect_sections(self):
        for section in self.document.TextSections:
            section.IsProtected = True

    def open_menu(self):
        event = ContextMenuExecuteEvent()
        menu = event.ActionTriggerContainer = MenuNode()
        event.Selection = self.document.CurrentController
        self.create_service("org.motjuste.Writer").notifyContextMenuExecute(event)
        return list_menu_items(menu)

    def dispatch_command(self, url):
        dispatcher = self.create_service("com.sun.star.frame.DispatchHelper")
        dispatcher.executeDispatch(self.document.CurrentController.Frame, url, "", 0, ())

    def list_undo_titles(self):
        return self.document.UndoManager.getAllUndoActionTitles()

    def undo(self):
        self.document.UndoManager.undo()

    def has_warning(self):
        return self.document.CurrentController.hasInfobar("motjuste")

    def quit(self):
        if self.document:
            self.document.setModified(False)
        # LibreOffice may exit before it replies.
        with suppress(DisposedException):
            self.desktop.terminate()


def main():
    driver = WriterDriver(connect(sys.argv[1]))
    for line in sys.stdin:
        method_name, arguments = json.loads(line)
        try:
            reply = {"result": getattr(driver, method_name)(*arguments)}
        except Exception:
            reply = {"error": traceback.format_exc()}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
